import pytest
from faststream.kafka.security import parse_security

from jasocial.errors import JaSocialError
from jasocial_common.cluster import security, servers
from jasocial_common.mongo import connect
from jasocial_common.settings import SETTINGS_FILE, load_settings


@pytest.fixture
def environment(monkeypatch, tmp_path):
    monkeypatch.setenv("JASOCIAL_DATA", str(tmp_path))

    def load(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"JASOCIAL_{name}", value)
        return load_settings()

    return load


def test_the_environment_wins_over_the_file_that_up_wrote(environment, tmp_path):
    (tmp_path / SETTINGS_FILE).write_text("JASOCIAL_DATABASE=file\nJASOCIAL_KAFKA_PREFIX=file.\n")

    settings = environment(DATABASE="environment")

    assert (settings.database, settings.kafka_prefix) == ("environment", "file.")


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"PORT": "http"}, "JASOCIAL_PORT: .*integer"),
        ({"KAFKA_SASL": "MD5"}, "JASOCIAL_KAFKA_SASL: .*SCRAM-SHA-512"),
        ({"KAFKA_SASL": "PLAIN"}, "needs JASOCIAL_KAFKA_USERNAME"),
        ({"JUDGE": "nowhere"}, "JASOCIAL_JUDGE: .*directory"),
    ],
)
def test_a_bad_setting_is_named_in_one_sentence(environment, variables, cause):
    with pytest.raises(JaSocialError, match=cause):
        environment(**variables)


def test_no_server_has_a_default_address(environment):
    with pytest.raises(JaSocialError, match="JASOCIAL_KAFKA_SERVERS is not set"):
        servers(environment())
    with (
        pytest.raises(JaSocialError, match="JASOCIAL_MONGODB_URI is not set"),
        connect(environment()),
    ):
        pass


def test_tls_and_sasl_reach_the_kafka_client(environment):
    settings = environment(
        KAFKA_TLS="true", KAFKA_SASL="SCRAM-SHA-512", KAFKA_USERNAME="u", KAFKA_PASSWORD="hunter2"
    )

    options = parse_security(security(settings))

    assert (options["security_protocol"], options["sasl_mechanism"]) == (
        "SASL_SSL",
        "SCRAM-SHA-512",
    )
    assert (options["sasl_plain_username"], options["sasl_plain_password"]) == ("u", "hunter2")
    assert options["ssl_context"].check_hostname
    assert "hunter2" not in repr(settings)

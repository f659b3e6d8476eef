"""The services against a broker that demands TLS, a client certificate and a password."""

import subprocess

from jasocial_client.gateway import Gateway
from jasocial_infra import fetch
from jasocial_infra.kafka import Kafka
from jasocial_infra.platform import Platform
from jasocial_infra.ports import LOOPBACK, free_port

SELF_SIGNED = f"openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=broker -addext subjectAltName=IP:{LOOPBACK}"
SECURED = """
listener.name.sasl_ssl.ssl.client.auth=required
listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config=org.apache.kafka.common.security.scram.ScramLoginModule required;
listener.security.protocol.map=SASL_SSL:SASL_SSL,PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
sasl.enabled.mechanisms=SCRAM-SHA-512
ssl.keystore.type=PEM
ssl.keystore.location=both.pem
ssl.truststore.type=PEM
ssl.truststore.location=cert.pem
"""


def test_a_session_is_graded_over_mutual_tls_and_scram(mongodb, tmp_path):
    folder = tmp_path / "kafka"
    kafka = Kafka(folder)
    cert, key = folder / "cert.pem", folder / "key.pem"
    subprocess.run([*SELF_SIGNED.split(), "-out", cert, "-keyout", key], check=True)
    (folder / "both.pem").write_text(key.read_text() + cert.read_text())
    secured, config = f"{LOOPBACK}:{free_port()}", folder / "server.properties"
    listeners = config.read_text().replace("listeners=", f"listeners=SASL_SSL://{secured},")
    config.write_text(listeners + SECURED)
    settings = {
        "JASOCIAL_KAFKA_SERVERS": secured,
        "JASOCIAL_KAFKA_PARTITIONS": "1",
        "JASOCIAL_KAFKA_CA_FILE": str(cert),
        "JASOCIAL_KAFKA_CERT_FILE": str(cert),
        "JASOCIAL_KAFKA_KEY_FILE": str(key),
        "JASOCIAL_KAFKA_SASL": "SCRAM-SHA-512",
        "JASOCIAL_KAFKA_USERNAME": "team",
        "JASOCIAL_KAFKA_PASSWORD": "sesame",
    }
    add_user = [fetch.java(), "-cp", fetch.kafka_jars() / "*", "kafka.admin.ConfigCommand"]
    add_user += ["--bootstrap-server", kafka.address, "--alter", "--user", "team"]
    with kafka:
        subprocess.run([*add_user, "--add-config", "SCRAM-SHA-512=[password=sesame]"], check=True)
        with (
            Platform(tmp_path, servers=(kafka, mongodb), settings=settings) as platform,
            Gateway(platform.url, platform.new_key("team")) as gateway,
        ):
            session = gateway.open_session("m", platform.demo_season()).id
            gateway.submit(session, {p.id: "承知しました。" for p in gateway.prompts(session)})
            assert gateway.wait(session).state == "graded"

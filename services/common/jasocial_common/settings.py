"""How a service or an operator's command finds Kafka and MongoDB."""

import os
from pathlib import Path
from typing import Literal, Self

from platformdirs import user_data_path
from pydantic import DirectoryPath, Field, FilePath, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from jasocial.errors import JaSocialError

PREFIX = "JASOCIAL_"
SETTINGS_FILE = "platform.env"


class Settings(BaseSettings):
    """Each field is read from `JASOCIAL_` and its name in capitals."""

    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_ignore_empty=True, extra="ignore", frozen=True
    )

    mongodb_uri: SecretStr | None = None
    """Any MongoDB URI. Judges need none."""
    database: str = Field(default="jasocial", pattern=r"^[A-Za-z0-9_-]{1,63}$")
    """The database's name."""
    kafka_servers: str | None = None
    """Bootstrap servers, as `host:port` with commas between."""
    kafka_prefix: str = Field(default="", pattern=r"^[A-Za-z0-9._-]{0,100}$")
    """Put before each topic and consumer group, so that platforms can share a cluster."""
    kafka_partitions: int = Field(default=12, ge=1)
    """Of each topic that has to be created. It bounds the replicas of a service that get work."""
    kafka_replication: int = Field(default=1, ge=1)
    """Of each topic that has to be created."""
    kafka_tls: bool = False
    """Whether to use TLS. A CA file or a certificate implies it."""
    kafka_ca_file: FilePath | None = None
    """Authorities to trust in place of the system's."""
    kafka_cert_file: FilePath | None = None
    """The client's certificate, for mutual TLS."""
    kafka_key_file: FilePath | None = None
    """Its private key, unless the certificate's file holds it."""
    kafka_sasl: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] | None = None
    """The SASL mechanism."""
    kafka_username: str = ""
    """For SASL."""
    kafka_password: SecretStr = SecretStr("")
    """For SASL."""
    ack_policy: Literal["nack_on_error", "ack_first"] = "nack_on_error"
    """`ack_first` loses messages in a crash. It exists to show that a fault test can fail."""
    host: str = "127.0.0.1"
    """Where the service listens."""
    port: int = Field(default=8000, ge=1, le=65535)
    """The port for its routes, health checks and metrics."""
    public_rate: int = Field(default=1200, ge=1)
    """Requests a minute that one address may make to the public routes without a key."""
    judge: DirectoryPath | None = None
    """The judge's folder; by default the shipped one."""
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    """The least that is logged."""

    @model_validator(mode="after")
    def _sasl_is_whole(self) -> Self:
        if self.kafka_sasl and not (self.kafka_username and self.kafka_password.get_secret_value()):
            raise ValueError(
                f"{PREFIX}KAFKA_SASL needs {PREFIX}KAFKA_USERNAME and {PREFIX}KAFKA_PASSWORD"
            )
        return self


def unset(field: str) -> JaSocialError:
    return JaSocialError(
        f"{PREFIX}{field.upper()} is not set: set it, or start a platform with `jasocial up`"
    )


def data_folder() -> Path:
    """Where `jasocial up` keeps its data."""
    return Path(os.environ.get(f"{PREFIX}DATA") or user_data_path("jasocial"))


def load_settings() -> Settings:
    """From the environment and, for what it leaves out, from the file that `jasocial up` wrote."""
    try:
        return Settings(_env_file=data_folder() / SETTINGS_FILE)
    except ValidationError as error:
        causes = (
            "".join(f"{PREFIX}{str(field).upper()}: " for field in problem["loc"])
            + problem["msg"].removeprefix("Value error, ")
            for problem in error.errors()
        )
        raise JaSocialError("; ".join(causes)) from error

"""No engine runs the container files, so these tests hold them to the code."""

import re
import shutil
import subprocess
from importlib.metadata import version
from pathlib import Path

import pytest
import yaml

from jasocial_cli.serve import Service
from jasocial_common.cluster import group, judges
from jasocial_common.events import LongOutputSubmitted, OutputSubmitted
from jasocial_common.settings import PREFIX, Settings
from jasocial_infra import fetch

INFRA = Path(__file__).parents[2] / "infra"
COMPOSE = yaml.safe_load((INFRA / "compose.yaml").read_text())["services"]
KUSTOMIZATION = yaml.safe_load((INFRA / "kubernetes/kustomization.yaml").read_text())
OBJECTS = [
    found
    for name in KUSTOMIZATION["resources"]
    for found in yaml.safe_load_all((INFRA / "kubernetes" / name).read_text())
]


def test_compose_and_kubernetes_run_every_service_and_the_pages():
    wanted = [["jasocial", "serve", name] for name in Service] + [["python", "-m", "jasocial_ui"]]
    pods = [o["spec"]["template"]["spec"] for o in OBJECTS if o["kind"] == "Deployment"]
    assert sorted(pod["containers"][0]["command"] for pod in pods) == sorted(wanted)
    assert sorted(s["command"] for s in COMPOSE.values() if "command" in s) == sorted(wanted)


def test_every_variable_that_they_set_is_read():
    files = [INFRA / "Dockerfile", INFRA / "compose.yaml", *INFRA.glob("kubernetes/*.yaml")]
    named = {n for file in files for n in re.findall(rf"{PREFIX}(\w+)", file.read_text())}
    assert named - {name.upper() for name in Settings.model_fields} == {"GATEWAY_URL", "UI_HOST"}


def test_keda_watches_the_groups_in_which_the_judges_consume():
    (scaler,) = (found["spec"] for found in OBJECTS if found["kind"] == "ScaledObject")
    watched = {t["metadata"]["topic"]: t["metadata"]["consumerGroup"] for t in scaler["triggers"]}
    assert watched == {
        event.topic: group(Settings(), judges("JUDGE_ID"), event)
        for event in (OutputSubmitted, LongOutputSubmitted)
    }


def test_a_compose_judge_can_be_scaled_and_cannot_read_the_database():
    assert not {"container_name", "ports", "volumes"} & COMPOSE["judge"].keys()
    assert f"{PREFIX}MONGODB_URI" not in COMPOSE["judge"]["environment"]


def test_the_images_are_the_versions_that_are_tested():
    kafka = re.search(r"kafka_2.13</artifactId>\s*<version>([^<]+)", fetch.POM.read_text())[1]
    assert COMPOSE["kafka"]["image"] == f"apache/kafka:{kafka}"
    assert COMPOSE["mongodb"]["image"] == fetch.MONGODB.replace("mongodb=", "mongo:")
    assert COMPOSE["gateway"]["image"] == f"jasocial:{version('jasocial')}"
    assert KUSTOMIZATION["images"][0]["newTag"] == version("jasocial")


def test_mongodb_starts_on_new_kernels():
    assert COMPOSE["mongodb"]["environment"]["GLIBC_TUNABLES"] == "glibc.pthread.rseq=1"


@pytest.mark.skipif(not shutil.which("kubectl"), reason="needs kubectl, for its kustomize")
def test_the_built_manifests_take_the_prefix_and_mount_only_the_tls_files_needed(tmp_path):
    folder = shutil.copytree(INFRA / "kubernetes", tmp_path / "own")
    file = folder / "kustomization.yaml"
    file.write_text(file.read_text().replace("KAFKA_PREFIX=", "KAFKA_PREFIX=acme."))

    built = list(yaml.safe_load_all(subprocess.check_output(["kubectl", "kustomize", folder])))

    (scaler,) = (found["spec"] for found in built if found["kind"] == "ScaledObject")
    watched = {t["metadata"]["topic"]: t["metadata"]["consumerGroup"] for t in scaler["triggers"]}
    assert watched == {
        f"acme.{event.topic}": group(Settings(kafka_prefix="acme."), judges("JUDGE_ID"), event)
        for event in (OutputSubmitted, LongOutputSubmitted)
    }
    mounts = {
        found["metadata"]["name"]: {mount["mountPath"] for mount in container["volumeMounts"]}
        for found in built
        if found["kind"] == "Deployment"
        for container in found["spec"]["template"]["spec"]["containers"]
    }
    assert mounts["gateway"] == {"/tmp", "/tls/kafka", "/tls/mongodb"}
    assert (mounts["judge-JUDGE_ID"], mounts["ui"]) == ({"/tmp", "/tls/kafka"}, {"/tmp"})

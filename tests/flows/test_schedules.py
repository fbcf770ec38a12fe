"""What `serve` leaves in Prefect, as projects and their files change."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import prefect_api
import pytest
import shops
from prefect.events import DeploymentEventTrigger
from prefect.settings import PREFECT_API_URL, temporary_settings
from prefect.types.entrypoint import EntrypointType

from nlg_core.errors import InputError
from nlg_core.settings.project import Project
from nlg_flows.build import build
from nlg_flows.schedules import register
from nlg_tasks.events import SUCCEEDED

FIRST = '[schedules.first]\nrun = "build"\n'
SECOND = '[schedules.second]\nrun = "build"\n'
CRON, AFTER = 'cron = "0 2 1 1 *"\n', 'after = "first"\n'
BOTH = FIRST + CRON + SECOND + AFTER


@pytest.fixture
def folders(tmp_path):
    """Two folders of one name, which no other test has."""
    name = f"p{uuid4().hex[:8]}"
    return [tmp_path / place / name for place in ("live", "trial")]


@pytest.fixture
def serve(prefect_url):
    def serve(folder, schedules):
        shops.make_project(folder, shops.REPORTS + schedules)
        with temporary_settings({PREFECT_API_URL: prefect_url}):
            names = [deployment.name for deployment in register(Project.load(folder))]
        return [prefect_api.deployment(prefect_url, name) for name in names]

    return serve


def follows(url, deployment):
    """The deployments whose success starts this one."""
    return [
        automation["trigger"]["match"]["prefect.resource.id"].rpartition(".")[2]
        for automation in prefect_api.post(url, "automations/filter")
        if automation["actions"][0].get("deployment_id") == deployment["id"]
    ]


def test_projects_in_folders_of_one_name_keep_their_own_schedules(folders, serve, prefect_url):
    served = [serve(folder, BOTH) for folder in folders]
    assert served[0][0]["name"] == f"{folders[0].name}-first"
    for folder, (first, second) in zip(folders, served, strict=True):
        now = prefect_api.deployment(prefect_url, first["name"])
        assert now["parameters"] == {"project": str(folder)}
        assert follows(prefect_url, second) == [first["name"]]
    serve(folders[0], "")  # the short names are free again, but a name once given stays
    assert [found["id"] for found in serve(folders[1], BOTH)] == [d["id"] for d in served[1]]


def test_so_do_two_that_start_together(folders, serve):
    with ThreadPoolExecutor(2) as threads:
        (one,), (other,) = threads.map(serve, folders, [FIRST] * 2)
    assert one["name"] != other["name"]


def test_a_named_project_keeps_its_deployments_when_it_moves(folders, serve):
    named = f'[run]\nname = "{folders[0].name}.x"\n{FIRST}'
    (before,), (after,) = (serve(folder, named) for folder in folders)
    assert (after["id"], after["name"]) == (before["id"], f"{folders[0].name}.x-first")
    assert after["parameters"] == {"project": str(folders[1])}


def test_a_name_that_is_taken_is_refused(folders, serve):
    serve(folders[0], FIRST)
    with pytest.raises(InputError, match="Choose another `name`"):
        serve(folders[1], f'[run]\nname = "{folders[0].name}"\n{FIRST}')


def test_a_removed_schedule_stops_firing(folders, serve, prefect_url):
    _, second = serve(folders[0], BOTH)
    assert follows(prefect_url, second)
    serve(folders[0], FIRST + CRON)
    assert follows(prefect_url, second) == []
    assert prefect_api.deployment(prefect_url, second["name"]) is None


def test_so_does_a_removed_after_or_cron(folders, serve, prefect_url):
    assert serve(folders[0], BOTH)[0]["schedules"]
    first, second = serve(folders[0], FIRST + SECOND)
    assert (first["schedules"], follows(prefect_url, second)) == ([], [])


def test_deployments_from_before_the_tags_are_adopted_or_silenced(folders, serve, prefect_url):
    folder, trigger = folders[0], {"expect": [SUCCEEDED], "match": {"prefect.resource.id": "a.b"}}
    with temporary_settings({PREFECT_API_URL: prefect_url}):
        first, second = (
            build.to_deployment(
                f"{folder.name}-{name}",
                parameters={"project": str(folder)},
                triggers=[DeploymentEventTrigger(**trigger)],
                entrypoint_type=EntrypointType.MODULE_PATH,
            ).apply()
            for name in ("first", "second")
        )
    assert follows(prefect_url, {"id": str(second)}) == ["b"]
    assert [found["id"] for found in serve(folder, FIRST)] == [str(first)]
    assert follows(prefect_url, prefect_api.deployment(prefect_url, f"{folder.name}-second")) == []

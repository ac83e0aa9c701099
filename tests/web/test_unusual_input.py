import subprocess
import sys

from chromium import visit
from playwright.sync_api import expect

WRITE = "write-0123456789abcdef"


def test_hidden_games_never_show_in_search(serve, odd):
    client = serve(odd)
    assert [found["title"] for found in client.get("/search?text=quest").json()] == [
        "Slash Quest"
    ]
    assert client.get("/search?text=secret").json() == []


def test_any_id_can_review_and_be_forgotten(serve, odd):
    client = serve(odd, write=WRITE)
    client.headers["authorization"] = f"Bearer {WRITE}"
    user = {"user": "../ü?&=%2F"}
    review = user | {"game": "a/b?c#d"}

    def listed():
        return {
            entry["game"]
            for entry in client.get("/recommend", params=user).json()["games"]
        }

    assert (
        client.post("/review", json=review | {"rating": 5}).json()["title"]
        == "Slash Quest"
    )
    client.post("/review", json=user | {"game": "plain"})
    assert listed() == {"evil"}
    client.delete("/review", params=review)
    assert listed() == {"evil", "a/b?c#d"}
    assert client.post("/forget", json=user).json() == user | {"reviews": 1}
    assert client.get("/recommend", params=user).status_code == 404


def test_the_page_keeps_text_as_text(serve, odd):
    with visit() as seen:
        page = seen.page
        page.goto(str(serve(odd).base_url))
        expect(
            page.get_by_role("heading", name="Evil <img src=x onerror=alert(1)>")
        ).to_be_visible()
        assert [
            link.get_attribute("href") for link in page.locator(".card [href]").all()
        ] == ["https://shop.example/slash"]
        page.get_by_label("Find a game").fill("evil")
        page.get_by_role("option").click()
        expect(page.locator("#liked")).to_contain_text("<img")
        assert (
            page.locator("main img, main b").count(),
            seen.errors,
            seen.outside,
        ) == (0, [], [])


def test_generated_requests_get_no_server_error(serve, odd, tmp_path):
    schema = serve(odd, write=WRITE).base_url.join("/openapi.json")
    options = "--checks not_a_server_error,response_schema_conformance --phases examples,fuzzing -n 25 --seed 1"
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        str(schema),
        *options.split(),
    ]
    done = subprocess.run(
        [*command, "-H", f"Authorization: Bearer {WRITE}"],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert (done.returncode, "Tested: 12" in done.stdout) == (0, True), (
        done.stdout + done.stderr
    )


def test_a_rating_off_the_scale_is_refused_and_the_example_in_the_docs_is_on_it(
    serve, odd
):
    client = serve(odd, write=WRITE)
    client.headers["authorization"] = f"Bearer {WRITE}"
    (example,) = client.get("/openapi.json").json()["components"]["schemas"][
        "NewReview"
    ]["examples"]
    review = example | {"user": "rater", "game": "plain"}
    refused = client.post("/review", json=review | {"rating": 0})
    assert (refused.status_code, "from 1 to 5" in refused.json()["error"]) == (
        400,
        True,
    )
    assert client.post("/review", json=review).status_code == 200
    assert client.post("/forget", json={"user": "rater"}).json()["reviews"] == 1

import subprocess
import sys

from playwright.sync_api import expect

COVER = '<svg xmlns="http://www.w3.org/2000/svg" width="46" height="21"/>'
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


def test_summaries_sort_keywords_and_count_hidden_games_as_unknown(serve, odd):
    client = serve(odd)
    names = ["a/b?c#d", "slash quest", "secret", "Secret Quest", "zzz"]
    summary = {
        "game": "a/b?c#d",
        "title": "Slash Quest",
        "short_title": "Slash Quest",
        "description": None,
        "tags": ["Puzzle"],
        "platforms": ["PC"],
        "makers": [],
    }
    assert client.get("/games", params={"game": names}).json() == {
        "games": {"a/b?c#d": summary, "slash quest": summary},
        "unknown": ["secret", "Secret Quest", "zzz"],
    }
    assert client.get("/keyword-groups?top=1").json() == {
        "tags": [{"keyword": "Puzzle", "games": 3}],
        "platforms": [{"keyword": "PC", "games": 1}],
    }


def test_the_page_keeps_text_as_text_and_asks_for_no_cover(serve, odd, desktop):
    page = desktop.page
    page.goto(str(serve(odd).base_url))
    evil = page.locator(".card", has_text="Evil <img src=x onerror=alert(1)>")
    expect(evil.locator(".facts")).to_have_text("Free")
    expect(evil.locator(".tags")).to_contain_text("<b>Bold</b>")
    facts = page.locator(".card", has_text="Slash Quest").locator(".facts")
    expect(facts).to_have_text("2019 · Price 4.50 · PC · shop.example")
    links = [link.get_attribute("href") for link in page.locator(".card [href]").all()]
    assert links == ["https://shop.example/slash"]
    page.get_by_label("Find a game").fill("evil")
    page.get_by_role("option").click()
    expect(page.locator("#liked")).to_contain_text("<img")
    assert (page.locator("main img, main b").count(), desktop.errors) == (0, [])


def test_covers_are_shown_once_allowed_and_a_missing_one_leaves_no_gap(
    serve, odd, desktop
):
    page = desktop.page
    referrers = []

    def answer(route):
        referrers.append(route.request.headers.get("referer"))
        if route.request.url.endswith("slash.svg"):
            route.fulfill(body=COVER, content_type="image/svg+xml")
        else:
            route.fulfill(status=404)

    page.route("https://covers.example/*", answer)
    page.goto(str(serve(odd, images=True).base_url))
    cover = page.locator(".card", has_text="Slash Quest").locator("img")
    expect(cover).to_have_js_property("naturalWidth", 46)
    expect(page.locator(".card img")).to_have_count(1)
    expect(page.locator(".card", has_text="Evil").locator(".initial")).to_have_text("E")
    assert [referrer for referrer in referrers if referrer] == []
    policy = serve(odd).get("/").headers["content-security-policy"]
    assert policy.endswith("img-src 'self' data:")


def test_generated_requests_get_no_server_error(serve, odd, tmp_path):
    schema = serve(odd, write=WRITE).base_url.join("/openapi.json")
    options = (
        "--checks not_a_server_error,response_schema_conformance "
        "--phases examples,fuzzing -n 25 --seed 1"
    )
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
    assert (done.returncode, "Tested: 13" in done.stdout) == (0, True), (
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

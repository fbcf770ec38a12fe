"""The page of a sentence bank."""

from contextlib import closing

from pages import go, press
from playwright.sync_api import expect

import nlg_core
from nlg_flows.review.api import Api


def test_a_sentence_bank(shop_sentences, visit):
    page = visit(shop_sentences)
    page.get_by_role("searchbox").fill("sold")
    expect(page.locator(".heading h2")).to_have_text("All chunks")
    page.locator(".row a.slot", has_text="sold").first.click()
    expect(page.locator(".word", has_text="sold").first).to_be_visible()
    cluster = page.locator(".row .meta b").first.inner_text()
    page.get_by_role("searchbox").fill("zorblax")
    expect(page.locator(".row")).to_have_count(0)
    page.get_by_role("searchbox").fill(cluster.removeprefix("Cluster "))
    expect(page.locator(".row .meta b")).to_have_text([cluster])
    go(page, "Its templates")
    expect(page.locator(".heading")).to_contain_text("with cluster")
    expect(page.locator(".row a.slot", has_text="VB").first).to_be_visible()
    go(page, "Try it")
    page.get_by_label("Keywords").fill("shop items")
    press(page, "Write")
    with nlg_core.Mill() as mill:
        best = next(mill.sentences([{"words": ["shop", "items"]}], top=6, trace=True))
    expect(page.locator(".prose.result")).to_have_text(best.text)
    page.locator(".prose .value", has_text="shop").click()
    expect(page.locator(".origin .badge")).to_have_text("NP")
    expect(page.locator(".origin .words", has_text="shop").locator("a")).to_contain_text("NN")
    expect(page.locator(".card", has_text=best.text).first).to_contain_text("Confidence")
    expect(page.locator(".evidence")).to_have_count(len(best.trace["links"]))
    expect(page.locator(".evidence", has_text="item/N").locator("blockquote")).to_contain_text(
        "items"
    )
    go(page, "Health")
    expect(page.locator(".card", has_text="By chunk tag")).to_contain_text("NP")
    page.go_back()
    expect(page.locator(".prose.result")).to_have_text(best.text)
    page.get_by_label("Keywords").fill("zorblax")
    press(page, "Write")
    page.locator(".prose .value", has_text="zorblax").click()
    expect(page.locator(".origin .words", has_text="zorblax")).to_contain_text("in no cluster")
    expect(page.locator(".reason.doubt").first).to_contain_text("zorblax")
    expect(page.locator(".evidence", has_text="zorblax").first).to_contain_text("Not in the corpus")
    page.get_by_label("Keywords").fill('sell "zorblax shop"')
    press(page, "Write")
    expect(page.locator(".prose.result")).to_contain_text("zorblax shop")
    page.locator(".prose .value", has_text="zorblax").click()
    expect(page.locator(".origin .replaced")).to_contain_text("In place of")
    page.get_by_label("Keywords").fill("1,000 items")
    press(page, "Write")
    expect(page.locator(".prose.result")).to_contain_text("1,000 items")
    go(page, "Preference test")
    expect(page.locator(".candidate")).to_have_count(2)


def test_a_search_matches_whole_symbols_and_the_words_of_their_clusters(shop_sentences):
    with nlg_core.Mill() as mill:
        texts = {r["template_id"]: r["text"].split() for r in mill.sql("FROM templates")}
        words = mill.sql("FROM word_clusters")

    def having(symbols):
        return {key for key, text in texts.items() if not symbols.isdisjoint(text)}

    with closing(Api(shop_sentences)) as api:

        def found(**asked):
            return {row["template_id"] for row in api.call("chunks", asked)["rows"]}

        for word in words:
            own = {other["symbol"] for other in words if other["word"] == word["word"]}
            assert found(search=word["word"]) == having({*own, word["word"]})
            assert found(search=word["symbol"]) == having({word["symbol"]})
        for cluster in {word["cluster_id"] for word in words}:
            symbols = {word["symbol"] for word in words if word["cluster_id"] == cluster}
            assert found(cluster=cluster) == having(symbols) != set()
        assert found(search="NN") == set()

"""The bundle as an npm package: under nginx, Vite, esbuild, TypeScript and an older Node."""

import json
import re
import shutil
import socket
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import pytest

import crazy_eights as ce
from crazy_eights.export.browser import PACKAGE, package_modules, package_texts
from tests.support.bundles import random_policy, require, require_node, web_tool, write_site
from tests.support.checkout import ROOT
from tests.support.chromium import browser  # noqa: F401
from tests.support.page import downloaded_record, play_out, wait_for_you

VIEW = {"rules": "online", "hand": ["7H", "KD"], "top": "7S", "suit": "S", "hand_sizes": [2, 2]}
ASK = f"loadBot().then((bot) => bot.choose({json.dumps(VIEW)}, {{ strict: false }}).move)"
NGINX = """
    daemon off; master_process off; pid nginx.pid; error_log stderr;
    events {{}}
    http {{
        include {types}; default_type application/octet-stream; access_log off;
        client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
        server {{ listen 127.0.0.1:{port}; root .;
            location /strict/ {{ alias bot/; add_header Content-Security-Policy "default-src 'self'"; }} }}
    }}
"""


def run(app, *command):
    done = subprocess.run([*map(str, command)], cwd=app, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def write_page(path, module, script):
    (path.parent / script).write_text(
        f'import {{ loadBot }} from "{module}";\n{ASK}.then((m) => (document.title = m));'
    )
    path.write_text(f'<!doctype html><script type="module" src="./{script}"></script>')


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """A site that has installed the packed bundle, which also lies in its folder `bot`."""
    app, policy = tmp_path_factory.mktemp("app"), random_policy(depth=0)
    (bundle := app / "bot").mkdir()
    texts = package_texts(policy)
    for name, content in (package_modules(policy) | {name: text.encode() for name, text in texts.items()}).items():
        (bundle / name).write_bytes(content)
    write_site(bundle, policy)
    (app / "package.json").write_text('{"type": "module"}')
    npm = require(shutil.which("npm"), "npm")
    run(app, npm, "install", "--offline", "--no-audit", "--no-fund", "--install-links", "./bot")
    write_page(app / "index.html", PACKAGE, "main.js")
    return app


@pytest.fixture(scope="module")
def nginx(app):
    """Its address. It serves the site with the types that it ships with."""
    program = require(shutil.which("nginx"), "nginx")
    flags = subprocess.run([program, "-V"], capture_output=True, text=True).stderr.split()
    settings = next(flag.partition("=")[2] for flag in flags if flag.startswith("--conf-path="))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (app / "nginx.conf").write_text(NGINX.format(types=Path(settings).with_name("mime.types"), port=port))
    with subprocess.Popen([program, "-p", app, "-c", "nginx.conf", "-e", "stderr"]) as server:
        while server.poll() is None and not (app / "nginx.pid").exists():
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}"
        server.terminate()


@pytest.fixture
def move_at(browser, nginx):  # noqa: F811
    def visit(path, shown="document.title"):
        with browser.new_page() as page:
            page.goto(f"{nginx}/{path}")
            return page.wait_for_function(shown, timeout=15_000).json_value()

    return visit


def test_the_module_and_the_page_work_from_stock_nginx(app, move_at):
    write_page(app / "plain.html", "./bot/bot.js", "plain.js")
    assert move_at("plain.html") == "7H"
    assert move_at("bot/", "document.querySelectorAll('#hand button').length") == 7


def test_hints_and_master_work_in_a_web_worker(app, move_at):
    view = json.dumps(VIEW | {"hand": ["7H", "2S"]})
    (app / "worker.js").write_text(f"""
        import {{ loadBot }} from "./bot/bot.js";
        const [bot, view] = [await loadBot(undefined, {{ level: "master" }}), {view}];
        const {{ moves }} = await bot.analyseAsync(view, {{ strict: false }});
        const {{ move }} = bot.choose(view, {{ strict: false }});
        postMessage(`${{moves.map((each) => each.move).sort()}} ${{moves.some((each) => each.move === move)}}`);
    """)
    script = 'new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => (document.title = data)'
    (app / "worker.html").write_text(f"<!doctype html><script>{script}</script>")
    assert move_at("worker.html") == "2S,7H true"


@pytest.mark.parametrize("vite", ["vite", "vite6"])
def test_vite_takes_the_policy_along_also_into_a_worker(app, move_at, vite):
    (site := app / f"{vite}-source").mkdir()
    write_page(site / "index.html", PACKAGE, "main.js")
    (site / "worker.js").write_text(f'import {{ loadBot }} from "{PACKAGE}";\n{ASK}.then((m) => postMessage(m));')
    with (site / "main.js").open("a") as script:
        script.write("""new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage =
            ({ data }) => (window.fromWorker = data);""")
    built = run(site, require_node(), web_tool(f"{vite}/bin/vite.js"), "build", "--base", "./", "--outDir", "dist")
    assert "rror" not in built.stderr
    assert move_at(f"{site.name}/dist/", "document.title && window.fromWorker && document.title + fromWorker") == "7H7H"


@pytest.mark.parametrize("environment", ["node", "jsdom"])
def test_require_works_in_jest(app, environment):
    (app / "bot.test.cjs").write_text(f"""
        const {{ describeRules, Game, loadBot }} = require("{PACKAGE}");
        test("the bot plays", async () => {{
          expect(await {ASK}).toBe("7H");
          const game = new Game("online", 1);
          expect(game.legalMoves()).toContain((await (await loadBot()).chooseAsync(game.view())).move);
          expect(describeRules("mau_mau").options.wild_rank).toBe("J");
        }});
    """)
    settings = {"testEnvironment": str(web_tool(f"jest-environment-{environment}")), "testRegex": "bot.test.cjs"}
    flags = ["--config", json.dumps(settings), "--cacheDirectory", app / "cache"]
    assert "1 passed" in run(app, require_node(), web_tool("jest/bin/jest.js"), *flags).stderr


def test_the_page_works_under_a_strict_content_security_policy(browser, nginx):  # noqa: F811
    with browser.new_page() as page:
        page.add_init_script("""window.refused = [];
            addEventListener("securitypolicyviolation", (event) => refused.push(event.blockedURI))""")
        page.goto(f"{nginx}/strict/?pace=0&rules=small&level=master&seed=7")
        wait_for_you(page)
        page.keyboard.press("h")
        page.wait_for_selector(".hinted")
        play_out(page)
        page.wait_for_selector("#review:not([aria-busy])")
        assert "could not" not in page.inner_text("body") and downloaded_record(page).winners
        assert {*page.evaluate("refused")} == {"wasm-eval"}  # in whose place the plain sums ran


@pytest.mark.parametrize("kind", ["iife", "esm"])
def test_esbuild_takes_the_policy_along(app, move_at, kind):
    flags = ["--bundle", "--minify", f"--format={kind}", f"--outfile={kind}/main.js", "--log-level=warning"]
    assert not run(app, web_tool(".bin/esbuild"), "main.js", *flags).stderr
    shutil.copy(app / "index.html", app / kind)
    assert move_at(f"{kind}/") == "7H"


@pytest.mark.parametrize("module", [PACKAGE, f"{PACKAGE}/bot.mjs"])
def test_load_bot_needs_no_argument_and_nothing_that_node_18_lacks(app, module):
    script = f"""
        delete process.getBuiltinModule;
        const {{ loadBot }} = await import("{module}");
        console.log(await {ASK});
    """
    assert run(app, require_node(), "--input-type=module", "--eval", script).stdout == "7H\n"


def test_the_types_fit_real_use_and_catch_mistakes(app):
    (app / "typed.ts").write_text(f"""
        import {{ describeRules, Game, loadBot, observe, type Move }} from "{PACKAGE}";
        const bot = await loadBot(undefined, {{ level: "easy" }});
        const game = new Game("online", 7);
        const seed: number = game.seed;
        const move: Move = bot.choose(game.view()).move;
        const own: number = bot.choose({json.dumps(VIEW)}, {{ legal: [32], strict: false }}).move;
        for (const fact of bot.analyse(game.view()).facts) if (fact.kind === "stuck") fact.chance.toFixed();
        bot.review(Game.fromRecord(game.record()).record(), 0, {{ most: 3 }}).decisions[0]?.best.name;
        [game.view()].map(bot.choose)[0]?.move.length;
        const drawn: string = "7H";
        bot.analyse({{ ...game.view(), drawn, events: [{{ type: drawn, card: drawn }}] }}, {{ strict: false }});
        new Game({{ deck: "piquet32", target: null, players: 3, reshuffle: true }});
        // @ts-expect-error
        new Game({{ last_card: "uno" }});
        // @ts-expect-error
        new Game({{ players: null }});
        bot.assess(observe(game.view())).scores.length + observe(game.view()).observation.byteLength;
        observe(game.view(), {{ observation: "v1" }}).observation.cards.length;
        // @ts-expect-error
        bot.assess(observe(game.view(), {{ observation: "v1" }}));
        describeRules("mau_mau").cards.JH?.wild;
        // @ts-expect-error
        bot.choose({json.dumps(VIEW)});
        // @ts-expect-error
        loadBot(undefined, {{ levle: "easy" }});
        // @ts-expect-error
        loadBot(undefined, {{ level: "hardest" }});

        const options = {{ level: "easy", brisk: "auto" }};
        const rules = {{ preset: "online", deck: "piquet32", suits: ["H", "S"], effects: {{ Q: {{ skip: true }} }} }};
        const [view, asked] = [{{ ...{json.dumps(VIEW)}, rules }}, {{ legal: ["7H"], strict: false, withSuit: true }}];
        const held = await loadBot(undefined, options);
        new Game(rules, 1).apply(held.choose(view, asked).move);
        held.analyse(view, asked).reason + held.untrained(rules) + describeRules(rules).words.Play;
        const games: Game[] = [game, new Game(rules), new Game()];
        const misspelt = {{ levle: "easy" }};
        // @ts-expect-error
        loadBot(undefined, misspelt);
    """)
    (app / "typed.cts").write_text(f'import bot = require("{PACKAGE}");\nnew bot.Game("online").legalMoves();')
    type_check(app, "typed.ts", "typed.cts")


def type_check(folder, *files):
    run(folder, web_tool(".bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", *files)


@pytest.mark.parametrize("rules", ["online", {"preset": "mau_mau", "hand_size": 4}], ids=["preset", "options"])
def test_the_readmes_examples_compile_beside_a_copied_module(tmp_path, rules):
    policy = replace(random_policy(depth=0), rules=[ce.Rules.load(rules)])
    texts = package_texts(policy)
    (tmp_path / "package.json").write_text('{"type": "module"}')
    (tmp_path / "bot.js").write_bytes(package_modules(policy)["bot.js"])
    (tmp_path / "bot.d.ts").write_text(texts["bot.d.ts"])
    manual = texts["README.md"] + (ROOT / "docs" / "developer.md").read_text("utf-8")
    examples = {f"{place}.ts": each for place, each in enumerate(re.findall(r"```js\n(.*?)```", manual, re.DOTALL))}
    for name, example in examples.items():
        (tmp_path / name).write_text(example)
    assert len(examples) >= 5
    type_check(tmp_path, *examples)

import random
import string

import pytest

from taintguard.analysis.secrets import Secret, find_secrets, rotation_steps

LETTERS = "".join(random.Random(7).choices(string.ascii_letters + string.digits * 2, k=200))
VALUE = LETTERS[:24]
PEM = "-----BEGIN RSA " + "PRIVATE KEY-----"


@pytest.mark.parametrize(
    ("token", "issuer"),
    [
        ("ghp" + "_" + LETTERS[:36], "github"),
        ("github" + "_pat_" + LETTERS[:82], "github"),
        ("glpat" + "-" + LETTERS[:20], "gitlab"),
        ("AKIA" + "Q3ZT7WM2KD5RB6XN", "aws"),
        ("AKIA" + "QJZTYWMLKDPRBVXN", "aws"),
        ("AIza" + LETTERS[:35], "google"),
        ("sk-ant" + "-api03-" + LETTERS[:90], "anthropic"),
        ("sk-proj" + "-" + LETTERS[:90], "openai"),
        ("xoxb" + "-2847-" + LETTERS[:30], "slack"),
        ("sk_live" + "_" + LETTERS[:24], "stripe"),
        ("npm" + "_" + LETTERS[:36], "npm"),
        (f"eyJ{LETTERS[:20]}.eyJ{LETTERS[20:60]}.{LETTERS[60:103]}", "jwt"),
    ],
)
@pytest.mark.parametrize("around", ["{}", "é see {}.", 'key = "{}"', "https://x:{}@git.corp.io/a"])
def test_a_token_is_found_with_its_issuer(token, issuer, around):
    (secret,) = find_secrets(around.format(token))
    assert (secret.value, secret.issuer) == (token, issuer)
    assert token not in secret.name
    assert rotation_steps(issuer) != rotation_steps("")


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (f"export DB_PASSWORD={VALUE}\r\n", "DB_PASSWORD"),
        (f'{{"clientSecret": "{VALUE}"}}', "clientSecret"),
        (f"  api-key: {VALUE}", "api-key"),
        (f"postgres://app:{VALUE}@db.corp.io/app", "a password in a URL"),
    ],
)
def test_a_named_value_is_found(text, name):
    assert find_secrets(text) == [Secret(name, VALUE)]


def test_a_private_key_is_found_by_its_body():
    body = f"{LETTERS[:64]}\n{LETTERS[64:128]}"
    assert [each.value for each in find_secrets(f"{PEM}\n{body}\n-----END")] == [body]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ud800",
        "API_KEY=your-key-here",
        "API_KEY=REDACTED",
        "API_KEY=${API_KEY_2024_V2}",
        "token: ${{ secrets.GITHUB_TOKEN }}",
        "ghp" + "_" + "x" * 36,
        "AKIA" + "IOSFODNN7EXAMPLE",
        "const token = base64Url32Encode(bytes)",
        "secret = config.oauth2.v2ClientValue",
        "privateKey: secp256k1PrivateKey,",
        "password = 'correct-horse-test-42x'",
        "postgres://postgres:postgres@localhost:5432/app",
        f'"integrity": "sha512-{LETTERS[:86]}=="',
        f'"nextPageToken": "{VALUE}"',
        f"PUBLIC_KEY={VALUE}",
        f'if line == "{PEM}":',
    ],
)
def test_code_and_placeholders_are_no_secrets(text):
    assert find_secrets(text) == []


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("DEBUG=true\nPORT=3000\nHOST=localhost\nAPP=storefront\nURL=https://a.example/x", []),
        ("API_KEY=\nTOKEN=changeme\nKEY_FILE=/etc/key", []),
        ("\ufeffDB_PASSWORD=hunter2\r\nAPI_KEY='test key 123456'", ["hunter2", "test key 123456"]),
        ("DATABASE_URL=postgres://app:hunter2@localhost/app", ["hunter2"]),
        ("machine a.example login bob password hunter2", ["hunter2"]),
        ("DB_PASSWORD=84731920", ["84731920"]),
        (f"{VALUE}\n", [VALUE]),
        (f"SIGNING={VALUE}", [VALUE]),
        ("const token = JSON.parse(saved.get('a'));\napiKey: settings.apiKey,", []),
        ("password = os.environ['DB_PASSWORD']", []),
        ("DB_PASSWORD=tulip(7wind", ["tulip(7wind"]),
        ("password = tulip.wind7", ["tulip.wind7"]),
    ],
)
def test_a_secret_file_is_read_generously(text, values):
    assert [each.value for each in find_secrets(text, secret_origin=".env")] == values

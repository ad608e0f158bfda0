import { createHash, generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { expect, it } from "vitest";
import { randomSecret } from "@/lib/auth/secrets";
import { redactRecordLine, redactText } from "@/lib/transcripts/redact";

// Put together here, so that no secret scanner takes this file for a leak.
const body = (length: number) => "a1B2c3D4".repeat(20).slice(0, length);
const TOKENS = [
  `wb_${randomSecret()}`,
  `sk-ant-api03-${body(90)}`,
  `sk-proj-${body(40)}_${body(40)}`,
  `sk-${body(48)}`,
  `ghp_${body(36)}`,
  `github_pat_${body(22)}_${body(59)}`,
  `AKIA${body(16).toUpperCase()}`,
  `AIza${body(35)}`,
  `xoxb-123-${body(24)}`,
  `sk_live_${body(24)}`,
  `npm_${body(36)}`,
  `eyJ${body(20)}.eyJ${body(40)}.${body(43)}`,
];

it.each(TOKENS.map((token) => [token.slice(0, 3), token]))(
  "redacts a token that starts with %s",
  (_, token) => {
    expect(redactText(`use ${token}, or "a\\n${token}"`)).toBe('use [REDACTED], or "a\\n[REDACTED]"');
  },
);

it.each([
  ["postgres://app:§@db:5432/app", "p@ss:w0rd"],
  ["redis://:§@cache", "hunter"],
  ["curl -H 'Authorization: Bearer §' x", "abc.def-123"],
  ['{"Authorization": "Basic §"}', "dXNlcjpwYXNz"],
  ['{"auths": {"ghcr.io": {"auth": "§"}}}', btoa("ada:swordfish")],
  ["//registry.example/:_auth=§", btoa("ada:swordfish")],
  ["curl -s -u admin:§ x", "hunter"],
  ["export DB_PASSWORD=§ && make", "Tr0ub.dor&3"],
  ["AWS_SECRET_ACCESS_KEY=§\nNEXT=1", `${body(20)}/${body(19)}`],
  ['SESSION_SECRET="§"', "two words"],
  ["STRIPE_KEY=§", body(20)],
  ['const apiKey = "§";', body(20)],
  ["password: §", "hunter2"],
  ["Server=db;Password=§;Pooling=true", "swordfish"],
  ["login --token § now", body(20)],
  ["https://x.dev/?access_token=§&page=2", body(20)],
  ["db:\n  password: §\n  user: app", "swordfish"],
  ["password = § # staging", "Swordfish"],
  ["password: §", "p@ss;w0rd&more"],
  ['password: "§"', 'pa\\"ss-word'],
  ["PASSWORD='§'", "ab\\cd-word"],
  ["the admin password is § for now", "hunter22"],
  ["**Password:** §", "hunter22"],
  ["**API key**: `§`", body(20)],
  ["api_key: §", "abcdefghijklmnopqrstuvwx"],
  ['secret: "§"', "correct-horse-battery"],
  ["API_KEY_PROD=§ SECRET_KEY_2=§", body(20)],
  ['const apiKey: string = "§";', body(20)],
  ["define('DB_PASSWORD', '§');", "S3cretPw"],
  ["<password>§</password>", "swordfish"],
  ["- name: DB_PASSWORD\n  value: §", "swordfish"],
  ["machine x.dev login app password §", "S3cretPw"],
  ["CREATE USER app WITH PASSWORD '§';", "swordfish"],
  ["CREATE USER app IDENTIFIED BY '§';", "swordfish"],
  ["aws configure set aws_secret_access_key §", body(40)],
  ["mysql -u root -p§ app", "swordfish"],
  ["login --password § --host db", "swordfish"],
  ["sshpass -p § ssh box", "swordfish"],
  ["Cookie: theme=dark; session=§", body(32)],
  ["https://§@git.example.com/app.git", body(40)],
  ["https://x.dev/blob?sv=1&sig=§&b=2", `${body(40)}%3D`],
  ["https://api.telegram.org/bot§/getMe", `123456789:AA${body(33)}`],
  ["https://§", `discord.com/api/webhooks/123456789012345678/${body(68)}`],
  ["NODE_ENV=production\nUPSTREAM=§\nPORT=3000", body(24)],
  ["     3→HASH_SALT=§\n     4→DEBUG=true", "pepperandsalt"],
  ["    12\tSECRET_FOR_JOBS=§", "swordfishes"],
  ["-SMTP_CREDS=\"§\"\n+SMTP_CREDS='§'", "ada and her word"],
  [".env:7:export SENTRY_DSN=§", `https://o1.ingest.example/${body(32)}`],
  ["echo 'ADMIN_PIN=§' >> .env", "4821"],
  ["# TWILIO_AUTH=§", "0123456789abcdef0123456789abcdef01234567"],
  ["client-key-data: §", btoa(`-----BEGIN RSA ${"PRIVATE"} KEY-----\n${body(64)}`)],
])("redacts %j", (template, secret) => {
  expect(redactText(template.replaceAll("§", secret))).toBe(template.replaceAll("§", "[REDACTED]"));
});

it("redacts a private key, whole or cut short", () => {
  const key = generateKeyPairSync("ec", { namedCurve: "P-256" })
    .privateKey.export({ type: "pkcs8", format: "pem" })
    .toString();
  expect(redactText(`a\n${key}b`)).toMatch(/^a\n-+BEGIN PRIVATE KEY-+\[REDACTED\]-+END PRIVATE KEY-+\nb$/);
  expect(redactText(key.split("\n").slice(0, 2).join("\n"))).toMatch(/KEY-+\n\[REDACTED\]$/);
});

it.each([
  "const token = await getToken(user2);",
  "interface Login {\n  password: string\n}\nuser.password = hashed\npassword: SecretStr",
  "return Auth{Username: name, Password: raw.Token}",
  'name = getpass("Password: ") or fail("no password: " + reason)',
  "The password is stored hashed, and a token is valid for 30min. Forgot your password: ask an admin",
  'fields = ["password", "address2"]; mysql -u root -p app; mkdir -p a/b',
  "<label>Password</label> <key>CFBundleVersion2</key> secret: my-tls-certificate",
  "password: string; token?: string; secret: z.string().min(8)",
  "connect(password=password, api_key=settings.api_key2)",
  "if (token === other1234567890) max_tokens = 409600",
  "API_KEY=$OPENAI_KEY GH_TOKEN=$(gh auth token) PWD=/home/dev TOKEN=<your token>",
  'clientSecret: AUTH0_SECRET, token: "https://x.dev/oauth2/token", key: "row-1234567890abcdef"',
  `GIT_SHA=${body(64)}\nBASE=${createHash("sha1").digest("hex")}\nTENANT=3f2b8c1e-9d4a-4e7b-a1c2-5d6e7f8a9b0c`,
  "MODEL=claude-sonnet-4-5-20250929\nAUTH_PROVIDER=keycloak\nKEY_FILE=certs/server.pem\nTOKEN_LIMIT=4096",
  "AUTH_URL=https://login.example.com/oauth2\nCFLAGS=-O2\nCACHE_KEYS=load_keys(path)",
  "Authorization: Bearer $TOKEN, or a bearer credential",
  "http://localhost:3000/@scope/name and git@github.com:a/b.git",
  `task-${body(30)} toolu_01${body(22)} 11111111-1111-4111-8111-111111111111`,
  `commit ${createHash("sha1").digest("hex")} sha512-${createHash("sha512").digest("base64")}`,
  `data:image/png;base64,${body(160).repeat(20)}/AIza${body(35)}=`,
])("leaves %j alone", (text) => {
  expect(redactText(text)).toBe(text);
});

it("changes nothing in a record but its secrets, in nested JSON too", () => {
  const line = (secret: string) =>
    `{"n": 1.0,"big":12345678901234567890,"e":"\\u00e9","password":"${secret}","arguments":${JSON.stringify(JSON.stringify({ cmd: `a\nTOKEN=${secret}\nb` }))}}`;
  expect(redactRecordLine(line(body(20)))).toBe(line("[REDACTED]"));
});

it("redacts every value in an edit of a .env file, but not of its example", () => {
  const edit = (file_path: string, value: string) =>
    JSON.stringify({
      input: { file_path, old_string: `MAIL_LOGIN=${value}`, new_string: `PORT=80\nREALM="${value}"` },
    });
  expect(redactRecordLine(edit("/app/.env.local", "heron"))).toBe(edit("/app/.env.local", "[REDACTED]"));
  expect(redactRecordLine(edit("/app/.env.example", "heron"))).toBe(edit("/app/.env.example", "heron"));
});

it("finds a secret whose name is in another string of the record", () => {
  const line = (secret: string) =>
    JSON.stringify({ argv: ["login", "--password", secret], env: [{ name: "DB_PASSWORD", value: secret }] });
  expect(redactRecordLine(line("swordfish"))).toBe(line("[REDACTED]"));
});

it("keeps any record valid and free of its tokens, and is settled after one pass", () => {
  const around = fc.constantFrom(" ", "\n", '"', "\\ ", "=", "password: ", "TOKEN='", "://a:");
  const property = fc.property(
    fc.jsonValue(),
    around,
    fc.constantFrom(...TOKENS),
    around,
    (other, before, token, after) => {
      const redacted = redactRecordLine(
        JSON.stringify({ other, text: `${before}${token} ${after}`, tokens: 12 }),
      );
      expect(JSON.parse(redacted).tokens).toBe(12);
      expect(redacted).not.toContain(token.slice(-12));
      expect(redactRecordLine(redacted)).toBe(redacted);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 300 });
});

it("copes with a token-like run of many megabytes", () => {
  expect(redactText(`key sk-${"a1".repeat(10_000_000)}`)).toMatch(/^key \[REDACTED\]/);
});

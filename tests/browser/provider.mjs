// npm's oidc-provider, with one client and a page on which anyone can sign in under any name.
import { text } from "node:stream/consumers";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const [issuer, redirect, secret] = process.argv.slice(2);
const provider = new Provider(issuer, {
  clients: [{ client_id: "recurring", client_secret: secret, redirect_uris: [redirect] }],
  claims: { email: ["email", "email_verified"], profile: ["name"] },
  pkce: { required: () => true },
  features: { devInteractions: { enabled: false } },
  findAccount: (_context, sub) => ({
    accountId: sub,
    claims: () => ({ sub, name: sub, email: `${sub}@example.com`, email_verified: true }),
  }),
});
const answer = provider.callback();

async function interact(request, response) {
  if (request.method === "GET") {
    response.setHeader("Content-Type", "text/html");
    return response.end('<form method="post"><input name="who" aria-label="Who"></form>');
  }
  const accountId = new URLSearchParams(await text(request)).get("who");
  const grant = new provider.Grant({ accountId, clientId: "recurring" });
  grant.addOIDCScope("openid email profile");
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}

createServer((request, response) =>
  (request.url.startsWith("/interaction/") ? interact : answer)(request, response),
).listen(new URL(issuer).port, "127.0.0.1", () => console.log("The provider is running"));

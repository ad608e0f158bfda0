const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/;
const OUT_OF_DATE = /CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/;

function codeOf(error: unknown): string {
  const { code, cause } = Object(error);
  return cause ? codeOf(cause) : String(code ?? "");
}

/** What went wrong with TLS and how to mend it, as a predicate of the server. Null for any other failure. */
export function tlsFault(error: unknown): string | null {
  const code = codeOf(error);
  if (UNTRUSTED.test(code))
    return "has a certificate that this machine does not trust. If it is self-signed or from your own authority, name its file in NODE_EXTRA_CA_CERTS";
  if (OUT_OF_DATE.test(code))
    return `has a certificate that is not valid at ${new Date().toISOString()}. Set this machine's clock if that is not the time, or else renew the certificate`;
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID")
    return "has a certificate for another name. Use the name that is in the certificate";
  return code.startsWith("ERR_SSL_") ? "does not speak HTTPS on that port. Check the address" : null;
}

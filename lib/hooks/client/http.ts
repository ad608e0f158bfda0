import { isIP, connect as plainConnect, type Socket } from "node:net";
import { CLOCK_HEADER } from "@/lib/client/clock-header";
import { tlsFault } from "@/lib/client/unreachable";

export interface HttpAnswer {
  status: number;
  body: string;
}

async function open({ protocol, hostname, port }: URL): Promise<Socket> {
  const host = hostname.replace(/^\[|\]$/g, "");
  if (protocol === "http:") return plainConnect(Number(port || 80), host);
  const { connect } = await import("node:tls");
  return connect({ host, port: Number(port || 443), servername: isIP(host) ? undefined : host });
}

/**
 * One request, on a bare socket: starting node:http takes a quarter of the time that a whole hook may. HTTP/1.0
 * keeps that simple, as its answer is never chunked and ends with the connection. An error's message is a predicate.
 */
export async function httpRequest(
  url: URL,
  token: string,
  json: string | undefined,
  withinMs: number,
): Promise<HttpAnswer> {
  const head = [
    `${json === undefined ? "GET" : "POST"} ${url.pathname}${url.search} HTTP/1.0`,
    `Host: ${url.host}`,
    `Authorization: Bearer ${token}`,
    `${CLOCK_HEADER}: ${Date.now()}`,
    "Content-Type: application/json",
    `Content-Length: ${Buffer.byteLength(json ?? "")}`,
  ];
  const socket = await open(url);
  return new Promise((resolve, reject) => {
    const parts: Buffer[] = [];
    const end = (fault: string): void => {
      clearTimeout(timer);
      socket.destroy();
      // A server that refuses a request may answer and hang up before all of it is sent.
      const [, status, body = ""] =
        /^HTTP\/1\.\d (\d{3}).*?\r\n\r\n(.*)$/s.exec(Buffer.concat(parts).toString()) ?? [];
      if (status) resolve({ status: Number(status), body });
      else reject(new Error(fault));
    };
    const timer = setTimeout(end, withinMs, "did not answer in time");
    socket.on("data", (part: Buffer) => parts.push(part));
    socket
      .on("end", () => end("hung up"))
      .on("error", (error) => end(tlsFault(error) ?? "cannot be reached"));
    socket.write(`${head.join("\r\n")}\r\n\r\n${json ?? ""}`);
  });
}

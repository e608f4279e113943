import { InputError } from "../../schema/input-error.ts";

export interface Address {
  /** The address without its user and password, for messages. */
  readonly shown: string;
  readonly host: string;
  readonly port: number;
  readonly db: number;
  readonly username: string | undefined;
  readonly password: string | undefined;
  readonly isEncrypted: boolean;
}

const REDIS_PORT = 6379;

/** No message repeats the text: there is no telling which part of a bad address is a password. */
const badAddress = (): InputError =>
  new InputError(
    ["queue"],
    "must be a Redis address: redis://[user:password@]host[:port][/database], or rediss://... for TLS. In a password, write % / ? # as %25 %2F %3F %23.",
  );

export function parseAddress(text: string): Address {
  if (!URL.canParse(text)) throw badAddress();
  const url = new URL(text);
  const isRedis = /^rediss?:$/.test(url.protocol) && url.hostname !== "" && url.port !== "0";
  if (!isRedis || !/^\/?\d{0,9}$/.test(url.pathname + url.search + url.hash)) throw badAddress();
  return {
    shown: `${url.protocol}//${url.host}${url.pathname}`,
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port || REDIS_PORT),
    db: Number(url.pathname.slice(1)),
    username: decode(url.username) || undefined,
    password: decode(url.password) || process.env.APLOMB_REDIS_PASSWORD || undefined,
    isEncrypted: url.protocol === "rediss:",
  };
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw badAddress();
  }
}

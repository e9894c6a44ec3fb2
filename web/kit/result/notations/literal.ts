// One grammar for JSON and for the values that Python, JavaScript and Ruby print.
import { type Json, JsonNumber, type JsonObject, stringifyJson } from "../../json.ts";
import { type Call, valueOfCall } from "./calls.ts";
import type { Notation } from "./found.ts";

export interface Literal {
  /** Undefined if the text stops being a literal at `end`. */
  value?: Json;
  end: number;
  notation: Notation;
  /** How many keys and nested lists were met: the evidence that this was meant as data. */
  structure: number;
}

const maxDepth = 200;
const stop = Symbol("not a literal");

const words: Record<string, [Json, Notation?]> = {
  true: [true],
  false: [false],
  null: [null],
  True: [true, "python"],
  False: [false, "python"],
  None: [null, "python"],
  nan: ["NaN", "python"],
  inf: ["Infinity", "python"],
  undefined: [null, "javascript"],
  NaN: ["NaN"],
  Infinity: ["Infinity"],
  nil: [null, "ruby"],
};
const escapes: Record<string, string> = {
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};
const quoteOrBreak = { '"': /["\\\n]/g, "'": /['\\\n]/g, "`": /[`\\\n]/g };
const isQuote = (char: string): char is keyof typeof quoteOrBreak => char in quoteOrBreak;

const number = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const bareTime = /\d{4}-\d\d-\d\d(?:[T ][\d:.]+(?:Z| UTC| ?[+-]\d\d:?\d\d)?)?/y;
const name = /[\p{L}_$][\p{L}\d_$.]*/uy;
const bareKey = /[\p{L}_$][\p{L}\d_$]*(?=: ?)/uy;
const stringJoint = /(?: \+)?\n +(?=["'`])/y;
const keyword = /[A-Za-z_]\w*=(?![=>])/y;
/** What a language prints for a value that it does not spell out. */
const opaque =
  /#?<[^<>\n]{1,500}>|\[(?:Object|Array|Circular|Function|Getter)\b[^[\]\n]{0,99}\]|-(?:inf|Infinity)/y;
const escapeSequence =
  /\\(?:u\{[\da-fA-F]{1,6}\}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}|[^\n])/y;

/** Reads the literal that starts at `start`. The cost is that of the text up to its `end`. */
export function readLiteral(text: string, start: number): Literal {
  const parser = new Parser(text, start);
  let value: Json | undefined;
  try {
    value = parser.value(0);
  } catch (error) {
    if (error !== stop) throw error;
  }
  return { value, end: parser.at, notation: parser.notation(), structure: parser.structure };
}

/** The value, if all of `text` is one literal. */
export function wholeLiteral(text: string): Json | undefined {
  const { value, end } = readLiteral(text, 0);
  return text.slice(end).trim() === "" ? value : undefined;
}

class Parser {
  structure = 0;
  private readonly signs = new Set<Notation | "quotes" | undefined>();

  constructor(
    private readonly text: string,
    public at: number,
  ) {}

  notation(): Notation {
    const sure = (["ruby", "javascript", "python"] as const).find((sign) => this.signs.has(sign));
    return sure ?? (this.signs.has("quotes") ? "python" : "json");
  }

  value(depth: number): Json {
    if (depth > maxDepth) throw stop;
    const char = this.peek();
    if (isQuote(char)) return this.string(char);
    if (char === "{") return this.object(depth);
    if (char >= "0" && char <= "9") return this.match(bareTime) ?? this.number();
    const unspelled = this.match(opaque);
    if (unspelled) return unspelled.includes("null prototype") ? this.value(depth + 1) : unspelled;
    if (char === "[" || char === "(") return this.list(char, depth);
    return char === "-" ? this.number() : this.named(depth);
  }

  /** Skips white space, and gives the next character. */
  private peek(): string {
    while (this.text.charCodeAt(this.at) <= 32) this.at++;
    return this.text.charAt(this.at);
  }

  private take(token: string): boolean {
    this.peek();
    if (!this.text.startsWith(token, this.at)) return false;
    this.at += token.length;
    return true;
  }

  private match(pattern: RegExp): string | undefined {
    const start = this.at;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.at = pattern.lastIndex;
    return this.text.slice(start, this.at);
  }

  /** Steps over the opening bracket, and calls `item` for each item up to `close`. */
  private each(close: string, item: () => void) {
    this.at++;
    while (!this.take(close)) {
      item();
      if (!this.take(",") && this.peek() !== close) throw stop;
    }
  }

  private list(open: string, depth: number): Json[] {
    if (open === "(") this.signs.add("python");
    if (depth > 0) this.structure++;
    const items: Json[] = [];
    this.each(open === "[" ? "]" : ")", () => items.push(this.value(depth + 1)));
    return items;
  }

  /** A Python set has the same brackets, and becomes a list. */
  private object(depth: number): Json {
    if (depth > 0) this.structure++;
    const object: JsonObject = new Map();
    const members: Json[] = [];
    this.each("}", () => {
      const bare = isQuote(this.peek()) ? undefined : this.match(bareKey);
      if (bare) this.signs.add("javascript");
      const key = bare ?? this.value(depth + 1);
      if (!this.take(":")) {
        if (!this.take("=>")) return void members.push(key);
        this.signs.add("ruby");
      }
      this.structure++;
      this.put(object, typeof key === "string" ? key : stringifyJson(key), this.value(depth + 1));
    });
    if (members.length === 0) return object;
    if (object.size > 0 || depth === 0) throw stop;
    this.signs.add("python");
    return members;
  }

  private put(object: JsonObject, key: string, value: Json) {
    const earlier = object.get(key);
    if (earlier !== undefined && stringifyJson(earlier) !== stringifyJson(value)) throw stop;
    object.set(key, value);
  }

  private number(): Json {
    const digits = this.match(number);
    if (!digits) throw stop;
    if (this.text[this.at] === "n") this.at++;
    return new JsonNumber(digits);
  }

  private string(quote: keyof typeof quoteOrBreak): string {
    let string = this.quoted(quote);
    if (quote !== '"') this.signs.add("quotes");
    // Node and Python print a long string in pieces, one to a line.
    while (this.signs.has("quotes") && this.match(stringJoint)) {
      const next = this.peek();
      if (!isQuote(next)) throw stop;
      string += this.quoted(next);
    }
    return string;
  }

  private quoted(quote: keyof typeof quoteOrBreak): string {
    const { text } = this;
    const special = quoteOrBreak[quote];
    let string = "";
    this.at++;
    for (;;) {
      special.lastIndex = this.at;
      const end = special.test(text) ? special.lastIndex - 1 : text.length;
      string += text.slice(this.at, end);
      this.at = end;
      if (text[end] === quote) break;
      string += this.escaped();
    }
    this.at++;
    return string;
  }

  private escaped(): string {
    const sequence = this.match(escapeSequence);
    if (!sequence) throw stop;
    const char = sequence.charAt(1);
    if (sequence.length === 2) return escapes[char] ?? (/\w/.test(char) ? sequence : char);
    const code = Number.parseInt(sequence.slice(2).replace("{", ""), 16);
    if (code > 0x10ffff) throw stop;
    return String.fromCodePoint(code);
  }

  /** A word such as `None`, a symbol, or a constructor with its arguments. */
  private named(depth: number): Json {
    const start = this.at;
    const isSymbol = this.take(":");
    this.match(/new /y);
    const word = this.match(name);
    if (!word) throw stop;
    if (isSymbol) {
      this.signs.add("ruby");
      return word;
    }
    const known = Object.hasOwn(words, word) ? words[word] : undefined;
    if (known) {
      this.signs.add(known[1]);
      return known[0];
    }
    const next = this.text.charAt(this.at);
    if (isQuote(next) && /^[bu]$/.test(word)) {
      const string = this.string(next);
      return word === "u" ? string : this.text.slice(start, this.at);
    }
    if (next === "(") {
      const value = valueOfCall(this.call(word, depth));
      return value === undefined ? this.text.slice(start, this.at) : value;
    }
    if (word.startsWith("datetime.")) return word;
    if (!/^[A-Z]/.test(word) || this.peek() !== "{") throw stop;
    return this.object(depth + 1);
  }

  private call(callee: string, depth: number): Call {
    this.signs.add(/^(ObjectId|ISODate|Number[A-Z]\w+)$/.test(callee) ? undefined : "python");
    const call: Call = { callee, positional: [], named: new Map() };
    this.each(")", () => {
      const key = this.match(keyword)?.slice(0, -1);
      const value = this.value(depth + 1);
      if (key) this.put(call.named, key, value);
      else call.positional.push(value);
    });
    this.structure += call.named.size;
    return call;
  }
}

import assert from "node:assert/strict";
import { test } from "node:test";
import { compile } from "@mdx-js/mdx";
import { Detector, tag } from "hashlang";
import remarkHashlang from "hashlang/remark";
import { remark } from "remark";

const detector = await Detector.load();
const SQL = "SELECT name FROM users WHERE age > 30;";
const RUST = 'fn main() {\n    let mut total: u32 = 0;\n    println!("{}", total);\n}';
const DOUBTFUL = "int count = 0;\nfor (int i = 0; i < values.size(); i++) {\n    count += i;\n}";
const fenced = (code, info = "") => `\`\`\`${info}\n${code}\n\`\`\`\n`;

const languagesIn = (node) => (node.type === "code" ? [node.lang] : (node.children ?? []).flatMap(languagesIn));
function tagged(text, options) {
  const processor = remark().use(remarkHashlang, { detector, ...options });
  return languagesIn(processor.runSync(processor.parse(text), text));
}

const java = ["a();", "b();", "c();"].map((code) => fenced(code, "java"));
const PAGES = {
  plain: [`${fenced(SQL)}\n${fenced(RUST, "text title=a")}\n${fenced("See you tomorrow.")}`, ["sql", "text", null]],
  nested: [`- item\n\n  ${fenced(SQL).replaceAll("\n", "\n  ")}\n> ~~~\n> ${SQL}\n> ~~~\n`, ["sql", "sql"]],
  "with a mark and CRLF": [`\ufeffA:\n\n${fenced(RUST)}`.replaceAll("\n", "\r\n"), ["rust"]],
  "with an indented marker": [`A:\n\n  \`\`\`\n  ${SQL}\n  \`\`\`\n`, ["sql"]],
  "with indented code": [`A:\n\n    ${SQL}\n\n${fenced(SQL)}`, [null, "sql"]],
  "in doubt": [fenced(DOUBTFUL), [null]],
  "in context": [[...java, fenced(DOUBTFUL)].join("\n"), ["java", "java", "java", "java"]],
  unpaired: [`${fenced(SQL)}\n\`\`\`\n${SQL}\n`, [null, null]],
  "that is a notebook": [`<!-- livebook:{} -->\n\n${fenced(SQL)}`, [null]],
};

for (const [name, [text, expected]] of Object.entries(PAGES)) {
  test(`a page ${name} gets the tags that tag gives`, () => {
    assert.deepEqual(tagged(text), expected);
    for (const options of [{}, { fallback: "text", highlighter: "prism" }, { only: ["rust"], minConfidence: 0.5 }]) {
      assert.deepEqual(tagged(text, options), languagesIn(remark().parse(tag(text, { detector, ...options }))));
    }
  });
}

test("it loads the shipped model by itself, and reads MDX", async () => {
  const page = `<Tabs>\n    <Tab>\n        \`\`\`\n        ${SQL}\n        \`\`\`\n    </Tab>\n</Tabs>\n`;
  assert.match(String(await compile(page, { remarkPlugins: [remarkHashlang] })), /language-sql/);
});

test("a tree without its text is tagged too", async () => {
  const tree = { type: "root", children: [{ type: "code", value: SQL }] };
  assert.deepEqual(languagesIn(await remark().use(remarkHashlang).run(tree)), ["sql"]);
});

test("a mistaken option is refused, also on a page without code", async () => {
  await assert.rejects(remark().use(remarkHashlang, { highlighter: "prsm" }).process("Hi"), /highlighter/);
  assert.throws(() => tagged("Hi", { min_confidence: 1 }), /Unknown option 'min_confidence'/);
});

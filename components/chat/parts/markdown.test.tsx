import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { Markdown } from "./markdown";

function html(text, figure = undefined) {
  const marks = figure ? [{ start: text.indexOf(figure), end: text.indexOf(figure) + figure.length }] : [];
  return renderToStaticMarkup(<Markdown text={text} marks={marks} markLabel="unsupported" />);
}

test.each(["It is 42,000.", "It is **42,000**.", "`42,000`", "| a |\n| - |\n| 42,000 |", "<div>42,000</div>"])(
  "an unsupported figure is marked in %j",
  (text) => expect(html(text, "42,000")).toContain('<mark title="unsupported">42,000</mark>'),
);

test("images, HTML and script links are only text", () => {
  const page = html('![a chart](https://example.com/x.png) <img src="x"> <b>bold</b> [go](javascript:void(0))');
  expect(page).toBe("<p>a chart &lt;img src=&quot;x&quot;&gt; &lt;b&gt;bold&lt;/b&gt; go</p>");
});

test("a mark inside a link's address leaves the address whole", () => {
  expect(html("[order](https://example.com/9001)", "9001")).toContain('href="https://example.com/9001"');
});

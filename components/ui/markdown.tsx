import { Component, memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Highlighted } from "./highlighted";

/** Some Markdown takes quadratic time to parse, so very long text is shown as it is. */
const MAX_PARSED_LENGTH = 20_000;

const heading = ({ children }: { children?: ReactNode }): ReactNode => (
  <p className="pt-1 font-semibold">{children}</p>
);

// Agents' text is untrusted: its HTML shows as text, its images are not fetched, and it adds nothing to the outline.
const components: Components = {
  a: ({ href, children }) =>
    href && /^https?:\/\//i.test(href) ? (
      <a href={href} target="_blank" rel="noopener noreferrer" className="link">
        {children}
      </a>
    ) : (
      <span title={href}>{children}</span>
    ),
  code: ({ className, children }) => (
    <code>
      <Highlighted code={String(children ?? "")} language={className?.replace("language-", "")} />
    </code>
  ),
  img: ({ alt }) => <span className="text-muted">[image{alt ? `: ${alt}` : ""}]</span>,
  input: ({ checked }) => <span>{checked ? "☑" : "☐"}</span>,
  h1: heading,
  h2: heading,
  h3: heading,
  h4: heading,
  h5: heading,
  h6: heading,
};

/** Quotations or lists nested thousands deep overflow the parser's stack, and must not take the page with them. */
class OrPlain extends Component<{ text: string; children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    const { text, children } = this.props;
    return this.state.failed || text.length > MAX_PARSED_LENGTH ? <p>{text}</p> : children;
  }
}

export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <OrPlain text={text}>
        <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
          {text}
        </ReactMarkdown>
      </OrPlain>
    </div>
  );
});

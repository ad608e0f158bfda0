import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";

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
  img: ({ alt }) => <span className="text-muted">[image{alt ? `: ${alt}` : ""}]</span>,
  input: ({ checked }) => <span>{checked ? "☑" : "☐"}</span>,
  h1: heading,
  h2: heading,
  h3: heading,
  h4: heading,
  h5: heading,
  h6: heading,
};

export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      {text.length > MAX_PARSED_LENGTH ? (
        <p>{text}</p>
      ) : (
        <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
          {text}
        </ReactMarkdown>
      )}
    </div>
  );
});

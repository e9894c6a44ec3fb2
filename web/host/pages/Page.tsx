import type { ComponentChildren } from "preact";
import "./pages.css";

interface Props {
  title: string;
  lead: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ title, lead, action, children }: Props) {
  return (
    <div class="scroller">
      <div class="column page">
        <header>
          <div class="spacer">
            <h1>{title}</h1>
            <p class="muted">{lead}</p>
          </div>
          {action}
        </header>
        {children}
      </div>
    </div>
  );
}

export function Table({ columns, children }: { columns: string[]; children: ComponentChildren }) {
  return (
    <div class="panel table">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Section({ title, lead, action, children }: Props) {
  return (
    <section aria-label={title}>
      <header class="section-head">
        <div class="spacer">
          <h2>{title}</h2>
          <p class="muted">{lead}</p>
        </div>
        {action}
      </header>
      {children}
    </section>
  );
}

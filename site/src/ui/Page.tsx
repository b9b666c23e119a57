import { useEffect, type ReactNode } from "react";
import { plain } from "../text/invisible";
import { Prose } from "./Text";

interface HeadingProps {
  title: string;
  /** The way back up. */
  above?: ReactNode;
  children?: ReactNode;
}

export function Heading({ title, above, children }: HeadingProps): ReactNode {
  useEffect(() => {
    document.title = `${plain(title)} · gqlconform`;
  }, [title]);
  return (
    <div className="heading">
      {above && <p className="crumbs">{above}</p>}
      <h1>
        <Prose limit={240}>{title}</Prose>
      </h1>
      {children && <p className="lede">{children}</p>}
    </div>
  );
}

interface SectionProps {
  title: string;
  note?: ReactNode;
  children: ReactNode;
}

export function Section({ title, note, children }: SectionProps): ReactNode {
  return (
    <section>
      <h2>{title}</h2>
      {note && <p className="note">{note}</p>}
      {children}
    </section>
  );
}

/** A list of named values. Those with no value are left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts card">
      {Object.entries(facts).map(
        ([name, value]) =>
          Boolean(value) && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

interface TableProps {
  columns: ReactNode[];
  className?: string;
  children: ReactNode;
}

export function Table({ columns, className = "", children }: TableProps): ReactNode {
  return (
    <table className={`card ${className}`}>
      <thead>
        <tr>
          {columns.map((column, index) => (
            <th key={index} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

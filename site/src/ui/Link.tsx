import { useEffect, type AnchorHTMLAttributes, type MouseEvent, type ReactNode } from "react";
import { adjust, useParameter, visit } from "../route/navigation";
import { formatRoute, type Route } from "../route/route";
import { webUrl } from "../text/wording";
import { Loading } from "./Notice";
import { Text } from "./Text";

/** A link within the dashboard. It stays in the suite and run on show unless `to` names another. */
export function Link({
  to,
  ...attributes
}: { to: Route } & AnchorHTMLAttributes<HTMLAnchorElement>): ReactNode {
  const [suite, run] = [useParameter("suite"), useParameter("run")];
  const target = { ...to, suite: to.suite ?? suite, run: to.run ?? run };
  const follow = (event: MouseEvent<HTMLElement>): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    // Safari does not focus a link that is clicked, and Back returns to what had the focus.
    event.currentTarget.focus({ preventScroll: true });
    visit(target);
  };
  return <a {...attributes} href={formatRoute(target)} onClick={follow} />;
}

/** Changes the address in place, so that Back does not return to it. */
export function Redirect({ to }: { to: Partial<Route> }): ReactNode {
  useEffect(() => adjust(to), [to]);
  return <Loading />;
}

export function ParserLink({ name }: { name: string }): ReactNode {
  return (
    <Link to={{ view: "parser", subject: name }}>
      <Text>{name}</Text>
    </Link>
  );
}

/** A link to a URL from the results. Anything but http(s) is left as text. */
export function WebLink({ url, children }: { url: string; children: ReactNode }): ReactNode {
  const href = webUrl(url);
  if (href === null) return <span>{children}</span>;
  return (
    <a href={href} rel="noreferrer" className="external">
      {children}
    </a>
  );
}

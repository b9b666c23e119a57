import type { ReactNode } from "react";
import { useSightings } from "../data/elsewhere";
import { files } from "../data/files";
import type { Parser } from "../data/runs";
import { useFile } from "../data/store";
import { suiteOf } from "../data/suites";
import { useRoute } from "../route/navigation";
import { runLabel } from "../text/wording";
import { Link, Redirect } from "../ui/Link";
import { Loading } from "../ui/Notice";
import { Heading } from "../ui/Page";
import { Text } from "../ui/Text";

interface Props {
  id: string;
  /** The finding's parser, if the run on show has it. */
  parser: Parser | undefined;
  above: ReactNode;
  children: ReactNode;
}

/** A link that names no run and no suite leads on to wherever the finding is. */
export function MissingFinding({ id, parser, above, children }: Props): ReactNode {
  const route = useRoute();
  const registry = useFile(files.issues());
  const sightings = useSightings(id, registry?.data?.issues);
  if (!registry || !sightings) return <Loading />;

  const [seen] = sightings;
  const to = seen && { suite: suiteOf(seen.run), run: seen.run.id, parser: seen.parser };
  const isFixed = parser?.since_previous?.fixed.some((label) => label.id === id);
  if (to && !isFixed && !route.run && !route.suite) return <Redirect to={to} />;
  const issue = registry.data?.issues.find(({ findings }) => findings.includes(id));
  return (
    <>
      <Heading title={isFixed ? "Fixed in this run" : "Not in this run"} above={above}>
        {isFixed
          ? "Its input was replayed, and no longer shows the fault."
          : "This run has no finding with that id."}
      </Heading>
      {seen && (
        <p>
          <Link to={{ ...route, ...to }}>
            The {suiteOf(seen.run)} run of {runLabel(seen.run)}
          </Link>{" "}
          has it.
        </p>
      )}
      {issue && (
        <p>
          It is on record as{" "}
          <Link to={{ view: "issue", subject: issue.id }}>
            <Text>{issue.id}</Text>
          </Link>
          .
        </p>
      )}
      {children}
    </>
  );
}

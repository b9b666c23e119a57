// Controls that keep their values in the address.

import type { ReactNode } from "react";
import type { Term } from "../data/vocabulary";
import { adjust, useParameter } from "../route/navigation";
import type { Parameter } from "../route/route";
import { Select, type Option } from "./controls";

export function optionsOf(terms: Record<string, Term>): Option[] {
  return Object.entries(terms).map(([value, { label }]) => [value, label]);
}

export function namesAsOptions(names: Iterable<string>): Option[] {
  return Array.from(names, (name) => [name, name]);
}

export function Search({ placeholder }: { placeholder: string }): ReactNode {
  return (
    <label className="field search">
      Search
      <input
        type="search"
        placeholder={placeholder}
        value={useParameter("q") ?? ""}
        onChange={(event) => adjust({ q: event.target.value })}
      />
    </label>
  );
}

interface FilterProps {
  label: string;
  name: Parameter;
  options: Option[];
}

export function Filter({ label, name, options }: FilterProps): ReactNode {
  return (
    <Select
      label={label}
      value={useParameter(name)}
      options={[["", "All"], ...options]}
      onChange={(value) => adjust({ [name]: value })}
    />
  );
}

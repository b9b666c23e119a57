// graphql-js's AST as canonical JSON: names as plain strings, and no locations.

import type { ASTNode, NameNode } from "graphql-17";

/** JSON text that is ready to write, or a node or list that is still to be opened. */
type Piece = string | ASTNode | readonly ASTNode[];

/** Uses no recursion, so it takes any depth that the parser does. */
export function canonicalJson(root: ASTNode): string {
  let json = "";
  const pending: Piece[] = [root];
  for (let piece = pending.pop(); piece !== undefined; piece = pending.pop()) {
    if (typeof piece === "string") {
      json += piece;
    } else if (!("kind" in piece)) {
      json += "[";
      pushItems(piece, pending);
    } else if (isName(piece)) {
      json += JSON.stringify(piece.value);
    } else {
      json += `{"kind":"${piece.kind}"`;
      pushFields(piece, pending);
    }
  }
  return json;
}

function isName(node: ASTNode): node is NameNode {
  return node.kind === "Name";
}

function pushItems(items: readonly ASTNode[], pending: Piece[]): void {
  pending.push("]");
  for (const [index, item] of items.toReversed().entries()) {
    if (index > 0) pending.push(",");
    pending.push(item);
  }
}

function pushFields(node: ASTNode, pending: Piece[]): void {
  pending.push("}");
  for (const [field, value] of Object.entries(node) as [string, Piece | boolean | undefined][]) {
    if (field === "kind" || field === "loc" || field === "block") continue;
    if (value === undefined || (Array.isArray(value) && value.length === 0)) continue;
    pending.push(typeof value === "object" ? value : JSON.stringify(value), `,"${field}":`);
  }
}

import ts from "typescript";

export interface Comment {
  readonly text: string;
  readonly examples: readonly string[];
  /** The value that a definition's key takes when it is left out. */
  readonly fallback?: string | undefined;
}

/** The functions of src/schema/help.ts, whose last argument is a key's help. */
const HELP_GIVERS = ["required", "optional", "defaulted"];

function initializerOf(checker: ts.TypeChecker, symbol?: ts.Symbol): ts.Expression | undefined {
  const isAlias = symbol && symbol.flags & ts.SymbolFlags.Alias;
  const node = (isAlias ? checker.getAliasedSymbol(symbol) : symbol)?.valueDeclaration;
  return node && (ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node))
    ? node.initializer
    : undefined;
}

/** What a name, or a key of a named object, was set to. */
function constantAt(checker: ts.TypeChecker, node: ts.Expression): ts.Expression | undefined {
  if (!ts.isPropertyAccessExpression(node))
    return initializerOf(checker, checker.getSymbolAtLocation(node));
  const object = constantAt(checker, node.expression);
  const key = object && checker.getTypeAtLocation(object).getProperty(node.name.text);
  return initializerOf(checker, key);
}

/** An expression's value as text, if it is a constant, or else its source. */
function valueOf(checker: ts.TypeChecker, node: ts.Expression): string {
  if (ts.isTemplateExpression(node)) {
    const spans = node.templateSpans.map(
      ({ expression, literal }) => valueOf(checker, expression) + literal.text,
    );
    return node.head.text + spans.join("");
  }
  if (ts.isStringLiteralLike(node)) return node.text;
  const isName = ts.isIdentifier(node) || ts.isPropertyAccessExpression(node);
  const type = isName ? checker.getTypeAtLocation(node) : undefined;
  if (type?.isStringLiteral() || type?.isNumberLiteral()) return String(type.value);
  const constant = isName && constantAt(checker, node);
  if (constant)
    return valueOf(checker, ts.isAsExpression(constant) ? constant.expression : constant);
  return node.getText().replaceAll(/\s+/g, " ");
}

/** A definition's type is inferred from its schema, so a key's help stands in for its comment. */
function helpOf(checker: ts.TypeChecker, symbol: ts.Symbol): Comment | undefined {
  const key = symbol.declarations?.[0];
  let value: ts.Node | undefined = key && ts.isPropertyAssignment(key) ? key.initializer : key;
  if (value && (ts.isIdentifier(value) || ts.isShorthandPropertyAssignment(value))) {
    const named = ts.isIdentifier(value)
      ? checker.getSymbolAtLocation(value)
      : checker.getShorthandAssignmentValueSymbol(value);
    value = initializerOf(checker, named);
  }
  if (!value || !ts.isCallExpression(value)) return undefined;
  if (!HELP_GIVERS.includes(value.expression.getText())) return undefined;
  const help = value.arguments.at(-1)!;
  const given = value.arguments.length === 3 ? value.arguments[1] : undefined;
  const isText = given && checker.getTypeAtLocation(given).isStringLiteral();
  const fallback = given && (isText ? `"${valueOf(checker, given)}"` : valueOf(checker, given));
  return { text: valueOf(checker, help), examples: [], fallback };
}

export function commentOf(checker: ts.TypeChecker, of: ts.Symbol | ts.Signature): Comment {
  const help = "escapedName" in of ? helpOf(checker, of) : undefined;
  return (
    help ?? {
      text: ts.displayPartsToString(of.getDocumentationComment(checker)),
      examples: of
        .getJsDocTags(checker)
        .filter(({ name }) => name === "example")
        .map(({ text }) => ts.displayPartsToString(text)),
    }
  );
}

/** The doc comment that a statement or a file starts with, which the checker does not give. */
export function leadingComment(node: ts.Node): Comment {
  const [, comment = ""] = /^\s*\/\*\*(.*?)\*\//s.exec(node.getFullText()) ?? [];
  return { text: comment.replaceAll(/^ *\* ?/gm, "").trim(), examples: [] };
}

/** Whether the published declarations show it to users. */
export function isPublic(node: ts.Declaration): boolean {
  const name = ts.getNameOfDeclaration(node);
  const hidden = ts.ModifierFlags.Private | ts.ModifierFlags.Protected;
  if ((name && ts.isPrivateIdentifier(name)) || ts.getCombinedModifierFlags(node) & hidden)
    return false;
  return !ts.getJSDocTags(node).some(({ tagName }) => tagName.text === "internal");
}

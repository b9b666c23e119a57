declare module "virtual:validators" {
  type Validator = ((data: unknown) => boolean) & {
    errors?: { instancePath: string; message?: string }[] | null;
  };
  export const runs: Validator,
    impls: Validator,
    history: Validator,
    summary: Validator,
    results: Validator,
    corpus: Validator,
    issues: Validator,
    check: Validator;
}

/** A request that cannot be met. Its message is one sentence for the user, and names the cause. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    message: string,
    /** The HTTP status that says the same. */
    readonly status: number = 400,
  ) {
    super(message);
  }
}

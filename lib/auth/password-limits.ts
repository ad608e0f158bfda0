// Apart from the schemas, so that a form can have them without the browser loading zod.
export const MIN_PASSWORD_LENGTH = 10;
export const MAX_PASSWORD_LENGTH = 256;

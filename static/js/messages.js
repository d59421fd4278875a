// The scripts' messages in the reader's language. English needs none, and `web/editions.py` writes
// this file for the others.

export const MESSAGES = {};

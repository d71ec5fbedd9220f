/** Benchmarks of one topic each. Each prints the Markdown of a table in that topic's page. */
export const SUITES = {};

/** Finds the links, paths and commands that a text names and the project lacks. */
import { posix } from 'node:path';
import { PATHS, read } from './pages.mjs';

const FENCED = /^ *```[^]*?^ *```/gm;
const SOURCE_FILE = /[\w*]\.(c|h|mjs|ts|md|rs)$/;
const TOP_FOLDERS = new Set(
  PATHS.filter((path) => path.includes('/')).map((path) => path.split('/')[0]),
);

/** Files that a command makes and git ignores, and those of a recipe's own project. */
const MADE_LATER = ['demo/server-key.pem', 'handler.mjs', 'out/index.mjs'];

const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, captured]) => captured);

/** The anchors that GitHub gives to a page's headings. */
const anchorsOf = (markdown) =>
  captures(markdown.replace(FENCED, ''), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

/** Links to other sites are not followed. */
export const brokenLinks = (page, markdown) =>
  captures(markdown.replace(FENCED, ''), /\]\(([^)\s]+)\)/g).filter((link) => {
    if (/^https?:/.test(link)) return false;
    const [file, anchor] = link.split('#');
    const target = file ? posix.join(posix.dirname(page), file).replace(/\/$/, '') : page;
    if (file && !PATHS.includes(target)) return true;
    return anchor !== undefined && !anchorsOf(file ? read(target) : markdown).includes(anchor);
  });

const startsAtRoot = (word) => word.includes('/') && TOP_FOLDERS.has(word.split('/')[0]);

/** A path may leave out its leading folders, and `*` or `<name>` stands for any part of a name. */
function exists(path) {
  const pattern = path
    .replace(/\/$/, '')
    .replaceAll('.', '\\.')
    .replace(/\*|<\w+>/g, '[^/]*');
  const ending = new RegExp(`(^|/)${pattern}$`);
  return MADE_LATER.includes(path) || PATHS.some((candidate) => ending.test(candidate));
}

/** The words of these texts that `isPath` accepts, and that name nothing. */
const missingAmong = (texts, isPath) =>
  texts
    .flatMap((text) => captures(text, /((?:[\w.*/@:-]|<\w+>)+)/g))
    .map((word) => word.replace(/[.:]+$/, ''))
    .filter(
      (word) => /^\.?[\w*]/.test(word) && !word.includes(':') && isPath(word) && !exists(word),
    );

/** In inline code or a shell block, a path starts with a top folder or ends as a source file does. */
export const missingPaths = (markdown) =>
  missingAmong(
    [
      ...captures(markdown.replace(FENCED, ''), /`([^`]+)`/g),
      ...captures(markdown, /^ *```sh\n([^]*?)```/gm),
    ],
    (word) => startsAtRoot(word) || SOURCE_FILE.test(word),
  );

/** In a comment, only the names of source files and pages can be told from prose. */
export const missingInComments = (source) =>
  missingAmong(captures(source, /(?:^|\s)(\/\*[^]*?\*\/|\/\/ .*)/g), (word) =>
    SOURCE_FILE.test(word),
  );

export function missingCommands(markdown) {
  const { scripts } = JSON.parse(read('package.json'));
  return captures(markdown, /npm\s+run\s+(\w[\w:-]*)/g).filter(
    (name) => !Object.hasOwn(scripts, name),
  );
}

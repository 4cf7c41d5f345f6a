// css-tree's main entry loads the whole of CSS's grammar. These two parts do not, but have no types of their own.
declare module 'css-tree/parser' {
  export { parse as default } from 'css-tree';
}

declare module 'css-tree/generator' {
  export { generate as default } from 'css-tree';
}

declare module 'css-tree/selector-parser' {
  export { parse as default } from 'css-tree';
}

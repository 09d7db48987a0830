// The bundler gathers the style sheets that components import.
declare module "*.css";

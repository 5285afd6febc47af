// Stands in for the packages that vite.config.ts leaves out.
export default {};

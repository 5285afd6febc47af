// Stands in for @colyseus/tools, which on import overrides the environment with any .env file it finds.
export default {};

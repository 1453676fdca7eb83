import { solve } from "libpuzzles/worker";

solve("CAB/DEF").then(
  ({ moves }) => console.log(`solved: ${moves}`),
  (error) => console.log(`solved: ${error}`),
);

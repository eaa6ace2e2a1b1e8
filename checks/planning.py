"""What BigQuery's planner refuses although its analyser accepts it."""

from collections.abc import Iterator, Mapping

import sqlglot
from sqlglot import exp

# BigQuery publishes no figure for "query is too complex", so this is a cautious one.
MOST_SELECT_BLOCKS = 200


def planning_faults(sql: str) -> Iterator[str]:
    for statement in filter(None, sqlglot.parse(sql, dialect="bigquery")):
        if (blocks := select_blocks(statement, {})) > MOST_SELECT_BLOCKS:
            yield (
                f"{blocks:,} SELECT blocks with its CTEs inlined, over the limit of "
                f"{MOST_SELECT_BLOCKS}. Store a stage, or read a CTE fewer times."
            )
        for join in statement.find_all(exp.Join):
            if _is_outer_without_equality(join):
                yield f"An outer join has no equality: {join.args['on'].sql('bigquery')[:160]}"


def select_blocks(node: exp.Expr, ctes: Mapping[str, int]) -> int:
    """Count the SELECTs, and those of a CTE once for each reference, as BigQuery plans them."""
    if isinstance(node, exp.Table) and not node.db:
        own = ctes.get(node.name, 0)
    else:
        own = int(isinstance(node, exp.Select))
    for cte in node.ctes if isinstance(node, exp.Query) else ():
        ctes = {**ctes, cte.alias: select_blocks(cte.this, ctes)}
    children = (child for child in node.iter_expressions() if not isinstance(child, exp.With))
    return own + sum([select_blocks(child, ctes) for child in children])


def _is_outer_without_equality(join: exp.Join) -> bool:
    condition = join.args.get("on")
    if not join.side or condition is None or isinstance(join.this, exp.Unnest):
        return False
    condition = condition.unnest()
    parts = condition.flatten() if isinstance(condition, exp.And) else [condition]
    return not any(
        isinstance(part, exp.EQ) and part.left.find(exp.Column) and part.right.find(exp.Column)
        for part in parts
    )

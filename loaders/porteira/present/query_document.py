"""A user's own query as a document."""

from porteira.answers.query import QueryResult
from porteira.core.language import _
from porteira.core.privacy import mask_cpfs
from porteira.present.document import Column, Document, Section


def query_document(result: QueryResult) -> Document:
    columns = [Column(name, name) for name in result.table.column_names]
    return Document(
        _("Query: {query}").format(query=mask_cpfs(result.query)),
        [Section("rows", "", columns, result.table.to_pylist())],
        [
            _("A query's values are as the warehouse holds them: CPFs are not masked."),
            *stale_warnings(result),
        ],
        result.sources,
    )


def stale_warnings(result: QueryResult) -> list[str]:
    message = _("{table} is not up to date. To see why, run: porteira status")
    return [message.format(table=table) for table in result.stale_tables]

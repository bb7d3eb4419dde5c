<#-- The clauses of a query that Calcite's grammar lacks. -->

/** What follows FETCH FIRST. With no count, it means one row. */
SqlNode FetchCount() :
{
    SqlNode count;
}
{
    (
        ( <ROW> | <ROWS> ) { count = SqlLiteral.createExactNumeric("1", getPos()); }
    |
        count = Expression(ExprContext.ACCEPT_SUB_QUERY)
        [ <PERCENT> { count = SqlNodes.PERCENT.createCall(getPos(), count); } ]
        ( <ROW> | <ROWS> )
    )
    ( <ONLY> | <WITH> <TIES> { count = SqlNodes.WITH_TIES.createCall(getPos(), count); } )
    { return count; }
}

/** What follows the AS of a CTE. NOT MATERIALIZED is the default. */
SqlNode CteQuery() :
{
    boolean materialized = false;
    final SqlNode query;
}
{
    [ <MATERIALIZED> { materialized = true; } | <NOT> <MATERIALIZED> ]
    query = ParenthesizedExpression(ExprContext.ACCEPT_QUERY)
    { return materialized ? SqlNodes.MATERIALIZED.createCall(getPos(), query) : query; }
}

/** The arguments of a function in FROM. */
SqlNode FunctionRows(SqlIdentifier name) :
{
    SqlNode rows;
}
{
    rows = ImplicitTableFunctionCallArgs(name)
    [
        LOOKAHEAD(2) <WITH> <ORDINALITY>
        { rows = SqlNodes.WITH_ORDINALITY.createCall(getPos(), rows); }
    ]
    { return rows; }
}

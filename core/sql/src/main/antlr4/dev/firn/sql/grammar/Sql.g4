// Snowflake's SQL. A keyword is written as a literal where it is used, and is a legal name unless Names reserves it.
grammar Sql;

options {
    caseInsensitive = true;
}

import Commands, Stages, Access, Changes, Queries, Expressions, Names, Tokens;

singleStatement : statement ';'* EOF ;

singleExpression : expression EOF ;

// The body of a SQL function.
functionBody : (query | expression) ';'? EOF ;

singleName : qualifiedName EOF ;

singleFunction : qualifiedName argumentTypes EOF ;

singleType : dataType EOF ;

statement
    : query
    | change
    | explain
    | command
    ;

explain : 'EXPLAIN' ('USING' format=('TABULAR' | 'JSON' | 'TEXT'))? (query | change) ;

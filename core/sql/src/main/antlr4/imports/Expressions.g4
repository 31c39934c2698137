// Alternatives share their prefixes, so that the parser never looks far ahead.
parser grammar Expressions;

expression
    : value predicate*                             # predicated
    | 'NOT' expression                             # negation
    | expression operator='AND' expression         # logical
    | expression operator='OR' expression          # logical
    ;

predicate
    : operator=('=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>=') quantifier=('ANY' | 'SOME' | 'ALL')? value # comparison
    | not='NOT'? 'BETWEEN' value 'AND' value                                          # between
    | not='NOT'? 'IN' value                                                           # membership
    | not='NOT'? operator=('LIKE' | 'ILIKE' | 'RLIKE' | 'REGEXP') quantifier=('ANY' | 'ALL')? value
        ('ESCAPE' escape=rowCount)?                                                   # like
    | 'IS' not='NOT'? (what=('NULL' | 'TRUE' | 'FALSE') | 'DISTINCT' 'FROM' value)    # is
    ;

value
    : primary accessor*                            # operand
    | sign=('+' | '-') value                       # signed
    | value operator=('*' | '/' | '%') value       # binary
    | value operator=('+' | '-') value             # binary
    | value operator='||' value                    # binary
    ;

accessor
    : '::' dataType
    | (':' pathKey | '[' expression ']') ('.' pathKey)*
    ;

primary
    : literal                                                            # literalPrimary
    | placeholder                                                        # placeholderPrimary
    | 'INTERVAL' STRING intervalUnit?                                    # interval
    | name STRING                                                        # typedLiteral
    | (name '.')* POSITION                                               # positional
    | objectName call?                                                   # reference
    | function=('INSERT' | 'LEFT' | 'RIGHT' | 'LIKE' | 'ILIKE' | 'RLIKE' | 'REGEXP') call # keywordCall
    | ('CAST' | attempt='TRY_CAST') '(' expression 'AS' dataType ')'     # cast
    | 'CASE' subject=expression? ('WHEN' conditions+=expression 'THEN' results+=expression)+
        ('ELSE' otherwise=expression)? 'END'                             # choice
    | 'EXISTS' '(' query ')'                                             # exists
    | '(' expression (',' expression)* ')'                               # parenthesised
    | '(' query ')'                                                      # subquery
    | '[' (expression (',' expression)*)? ']'                            # arrayLiteral
    | '{' (star | STRING ':' expression (',' STRING ':' expression)*)? '}' # objectLiteral
    ;

literal : INTEGER | DECIMAL | STRING | BINARY | 'NULL' | 'TRUE' | 'FALSE' ;

placeholder : '?' | ':' (INTEGER | name) | VARIABLE ;

text : STRING | placeholder ;

intervalUnit
    : 'YEAR' | 'QUARTER' | 'MONTH' | 'WEEK' | 'DAY' | 'HOUR' | 'MINUTE' | 'SECOND'
    | 'YEARS' | 'QUARTERS' | 'MONTHS' | 'WEEKS' | 'DAYS' | 'HOURS' | 'MINUTES' | 'SECONDS'
    ;

call
    : arguments
        ('WITHIN' 'GROUP' '(' orderBy ')')?
        ('FROM' ('FIRST' | fromLast='LAST') nullTreatment? window | nullTreatment? window)?
    ;

// FROM and FOR stand for commas in EXTRACT and SUBSTRING.
arguments
    : '(' (distinct='DISTINCT' | 'ALL')? (argument ((',' | words+=('FROM' | 'FOR')) argument)*)? nullTreatment? ')'
    ;

argument
    : name '=>' expression
    | (lambdaParameter | '(' lambdaParameter (',' lambdaParameter)* ')') '->' expression
    | star
    | expression
    ;

lambdaParameter : name dataType? ;

nullTreatment : (ignore='IGNORE' | 'RESPECT') 'NULLS' ;

window : 'OVER' '(' ('PARTITION' 'BY' expression (',' expression)*)? orderBy? frame? ')' ;

frame : (rows='ROWS' | 'RANGE') ('BETWEEN' frameBound 'AND' frameBound | frameBound) ;

frameBound : current='CURRENT' 'ROW' | ('UNBOUNDED' | value) (preceding='PRECEDING' | 'FOLLOWING') ;

dataType
    : ('DOUBLE' 'PRECISION' | name 'VARYING'?) ('(' INTEGER (',' INTEGER)? ')')?
        ((zoned='WITH' local='LOCAL'? | unzoned='WITHOUT') 'TIME' 'ZONE')?
    ;

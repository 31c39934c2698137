parser grammar Queries;

query : with? queryTerm (setOperator queryTerm)* orderBy? limit? ;

with : 'WITH' 'RECURSIVE'? commonTable (',' commonTable)* ;

commonTable : name nameList? 'AS' '(' query ')' ;

setOperator
    : kind=('UNION' | 'INTERSECT' | 'EXCEPT' | 'MINUS') (all='ALL' | 'DISTINCT')? ('BY' byName='NAME')?
    ;

queryTerm : select | values | '(' query ')' ;

values : 'VALUES' valuesRow (',' valuesRow)* ;

valuesRow : '(' expression (',' expression)* ')' ;

select
    : 'SELECT' (distinct='DISTINCT' | 'ALL')? ('TOP' top=INTEGER)? selectItem (',' selectItem)* ','?
        ('FROM' relations)?
        ('WHERE' where=expression)?
        groupBy?
        ('HAVING' having=expression)?
        ('QUALIFY' qualify=expression)?
    ;

selectItem : star | expression ('AS' alias=name | bare=bareAlias)? ;

star : (name '.')* '*' starModifier* ;

starModifier
    : 'ILIKE' STRING                                                 # starLike
    | 'EXCLUDE' (name | nameList)                                    # starExclude
    | 'REPLACE' '(' expression 'AS' name (',' expression 'AS' name)* ')' # starReplace
    | 'RENAME' (name 'AS'? name | '(' name 'AS'? name (',' name 'AS'? name)* ')') # starRename
    ;

// ROLLUP and CUBE are read as calls.
groupBy : 'GROUP' 'BY' (all='ALL' | groupingElement (',' groupingElement)*) ;

groupingElement
    : 'GROUPING' sets='SETS' '(' groupingElement (',' groupingElement)* ')'
    | '(' ')'
    | expression
    ;

orderBy : 'ORDER' 'BY' sortItem (',' sortItem)* ;

sortItem : (expression | 'ALL') ('ASC' | descending='DESC')? ('NULLS' (first='FIRST' | last='LAST'))? ;

limit
    : 'LIMIT' count=rowCount ('OFFSET' offset=rowCount)?
    | 'OFFSET' offset=rowCount ('ROW' | 'ROWS')? fetch?
    | fetch
    ;

fetch : 'FETCH' ('FIRST' | 'NEXT')? rowCount ('ROW' | 'ROWS')? 'ONLY'? ;

rowCount : literal | placeholder ;

relations : relation (',' relation)* ;

relation : table join* ;

join
    : natural='NATURAL'? (kind=('INNER' | 'CROSS' | 'ASOF') | kind=('LEFT' | 'RIGHT' | 'FULL') 'OUTER'?)?
        'DIRECTED'? 'JOIN' table
        ('MATCH_CONDITION' '(' closest=expression ')')?
        ('ON' on=expression | 'USING' nameList)?
    ;

table : lateral='LATERAL'? tableSource tableSuffix* ;

tableSource
    : objectName (arguments | timeTravel)?            # namedSource
    | 'TABLE' '(' (objectName arguments | text) ')'   # tableOfSource
    | '(' query ')'                                   # querySource
    | '(' relation ')'                                # nestedSource
    | stage ('(' (name '=>' scalar ','?)+ ')')?       # stageSource
    | values                                          # valuesSource
    ;

tableSuffix : pivot | unpivot | sample | tableAlias nameList? ;

tableAlias : 'AS' name | bareAlias ;

timeTravel : ('AT' | before='BEFORE') '(' kind=('TIMESTAMP' | 'OFFSET' | 'STATEMENT') '=>' expression ')' ;

pivot
    : 'PIVOT' '(' aggregate=expression ('AS'? bareAlias)? 'FOR' qualifiedName
        'IN' '(' (any='ANY' orderBy? | query | selectItem (',' selectItem)*) ')'
        ('DEFAULT' 'ON' 'NULL' '(' otherwise=expression ')')? ')'
    ;

unpivot
    : 'UNPIVOT' ((includeNulls='INCLUDE' | 'EXCLUDE') 'NULLS')?
        '(' name 'FOR' name 'IN' '(' selectItem (',' selectItem)* ')' ')'
    ;

sample
    : ('SAMPLE' | 'TABLESAMPLE') ('BERNOULLI' | 'ROW' | 'SYSTEM' | 'BLOCK')? '(' size=rowCount rows='ROWS'? ')'
        (('REPEATABLE' | 'SEED') '(' seed=rowCount ')')?
    ;

parser grammar Names;

objectName : 'IDENTIFIER' '(' text ')' | qualifiedName ;

// Two dots in a row stand for the schema PUBLIC.
qualifiedName : name ('.' '.'? name)* ;

nameList : '(' name (',' name)* ')' ;

name : bareAlias | 'LEFT' | 'RIGHT' | 'FULL' | 'INNER' | 'CROSS' | 'NATURAL' | 'ASOF' | 'MATCH_CONDITION' ;

// Any token but a reserved word, a literal or a symbol.
bareAlias
    : ~( 'ALL' | 'ALTER' | 'AND' | 'ANY' | 'AS' | 'BETWEEN' | 'BY' | 'CASE' | 'CAST' | 'CHECK' | 'COLUMN' | 'CONNECT'
       | 'CONSTRAINT' | 'CREATE' | 'CURRENT' | 'DELETE' | 'DISTINCT' | 'DROP' | 'ELSE' | 'EXCEPT' | 'EXISTS' | 'FALSE'
       | 'FOLLOWING' | 'FOR' | 'FROM' | 'GRANT' | 'GROUP' | 'HAVING' | 'ILIKE' | 'IN' | 'INSERT' | 'INTERSECT' | 'INTO'
       | 'IS' | 'JOIN' | 'LATERAL' | 'LIKE' | 'MINUS' | 'NOT' | 'NULL' | 'OF' | 'ON' | 'OR' | 'ORDER' | 'QUALIFY'
       | 'REGEXP' | 'REVOKE' | 'RLIKE' | 'ROW' | 'ROWS' | 'SAMPLE' | 'SELECT' | 'SET' | 'SOME' | 'START' | 'TABLE'
       | 'TABLESAMPLE' | 'THEN' | 'TO' | 'TRUE' | 'TRY_CAST' | 'UNION' | 'UNIQUE' | 'UPDATE' | 'USING' | 'VALUES'
       | 'WHEN' | 'WHERE' | 'WITH'
       | 'LEFT' | 'RIGHT' | 'FULL' | 'INNER' | 'CROSS' | 'NATURAL' | 'ASOF' | 'MATCH_CONDITION'
       | '(' | ')' | '[' | ']' | '{' | '}' | ',' | '.' | ';' | ':' | '::' | '?' | '=>' | '->'
       | '+' | '-' | '*' | '/' | '%' | '||' | '=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>='
       | INTEGER | DECIMAL | STRING | BINARY | POSITION | VARIABLE | STAGE | FILE_URL | UNCLOSED | UNRECOGNISED
       )
    ;

// Any word, reserved or not.
pathKey
    : ~( '(' | ')' | '[' | ']' | '{' | '}' | ',' | '.' | ';' | ':' | '::' | '?' | '=>' | '->'
       | '+' | '-' | '*' | '/' | '%' | '||' | '=' | '==' | '<>' | '!=' | '<' | '<=' | '>' | '>='
       | INTEGER | DECIMAL | STRING | BINARY | POSITION | VARIABLE | STAGE | FILE_URL | UNCLOSED | UNRECOGNISED
       )
    ;

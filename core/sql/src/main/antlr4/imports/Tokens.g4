lexer grammar Tokens;

INTEGER : DIGIT+ ;

DECIMAL : (DIGIT+ '.' DIGIT* | '.' DIGIT+) EXPONENT? | DIGIT+ EXPONENT ;

STRING : '\'' (~['\\] | '\\' . | '\'\'')* '\'' | '$$' (~'$' | '$' ~'$')* '$$' ;

BINARY : 'X\'' ~'\''* '\'' ;

WORD : [A-Z_] [A-Z0-9_$]* ;

QUOTED_NAME : '"' (~'"' | '""')* '"' ;

POSITION : '$' DIGIT+ ;

VARIABLE : '$' [A-Z_] [A-Z0-9_$]* ;

STAGE : '@' (~[ \t\r\n;,()"] | QUOTED_NAME)+ ;

FILE_URL : 'FILE://' ~[ \t\r\n;@]+ ;

COMMENT : (('--' | '//') ~[\r\n]* | '/*' .*? '*/') -> skip ;

SPACE : [ \t\r\n\f\u00A0\uFEFF]+ -> skip ;

// The opening of a string, name or comment that never ends.
UNCLOSED : '\'' | '"' | '$$' | '/*' ;

UNRECOGNISED : . ;

fragment DIGIT : [0-9] ;

fragment EXPONENT : 'E' [+-]? DIGIT+ ;

// Statements that change rows.
parser grammar Changes;

change : insert | update | delete | merge ;

insert : 'INSERT' overwrite='OVERWRITE'? 'INTO' objectName nameList? query ;

update : 'UPDATE' objectName tableAlias? 'SET' assignments ('FROM' relations)? ('WHERE' expression)? ;

delete : 'DELETE' 'FROM' objectName tableAlias? ('USING' relations)? ('WHERE' expression)? ;

merge : 'MERGE' 'INTO' objectName tableAlias? 'USING' relation 'ON' expression mergeClause+ ;

mergeClause
    : 'WHEN' 'MATCHED' ('AND' expression)? 'THEN'
        (remove='DELETE' | 'UPDATE' ('SET' assignments | 'ALL' 'BY' 'NAME'))
    | 'WHEN' unmatched='NOT' 'MATCHED' ('AND' expression)? 'THEN'
        'INSERT' (('(' columns+=qualifiedName (',' columns+=qualifiedName)* ')')? 'VALUES' valuesRow | 'ALL' 'BY' 'NAME')
    ;

assignments : assignment (',' assignment)* ;

assignment : qualifiedName '=' expression ;

// Users, roles and grants.
parser grammar Access;

access : createPrincipal | alterPrincipal | dropPrincipal | accessToken | grant | showAccess | secondaryRoles ;

createPrincipal : 'CREATE' ('OR' replace='REPLACE')? kind=('USER' | 'ROLE') newName 'WITH'? property* ;

alterPrincipal
    : 'ALTER' kind=('USER' | 'ROLE') ifExists? target=objectName?
        ('SET' property+ | 'UNSET' name (',' name)* | 'RENAME' 'TO' renamed=objectName)
    ;

dropPrincipal : 'DROP' kind=('USER' | 'ROLE') ifExists? objectName ;

property : name '=' (literal | qualifiedName | '(' STRING? ')') ','? ;

accessToken
    : 'ALTER' 'USER' objectName? (add='ADD' | 'REMOVE') ('PAT' | 'PROGRAMMATIC' 'ACCESS' 'TOKEN') name property*
    ;

grant
    : ('GRANT' | revoke='REVOKE' (optionOnly='GRANT' 'OPTION' 'FOR')?)
        ('ROLE' roles+=objectName (',' roles+=objectName)* | privilege (',' privilege)* 'ON' securable)
        ('TO' | 'FROM') ('ROLE' | user='USER')? grantees+=objectName (',' grantees+=objectName)*
        (withOption='WITH' 'GRANT' 'OPTION' | current=('COPY' | 'REVOKE') 'CURRENT' 'GRANTS' | 'RESTRICT' | cascade='CASCADE')?
    ;

privilege : ('SELECT' | 'INSERT' | 'UPDATE' | 'DELETE' | 'CREATE' | 'ALL' | name) ('TABLE' | name)* ;

securable
    : 'ACCOUNT'
    | (all='ALL' | future='FUTURE') kindWords 'IN' container=('DATABASE' | 'SCHEMA') objectName
    | kindWords? objectName argumentTypes?
    ;

kindWords : 'TABLE' | ('FILE' | 'MATERIALIZED' | 'EXTERNAL' | 'DYNAMIC')? name ;

showAccess
    : 'SHOW' 'GRANTS' ('ON' securable | direction=('TO' | 'OF') kind=('USER' | 'ROLE') objectName)?
    | 'SHOW' future='FUTURE' 'GRANTS' (direction='IN' kind=('DATABASE' | 'SCHEMA') | direction='TO' kind='ROLE') objectName
    | 'SHOW' 'USER' (tokens='PATS' | tokens='PROGRAMMATIC' 'ACCESS' 'TOKENS') ('FOR' 'USER' objectName)?
    | ('DESCRIBE' | 'DESC') described='USER' objectName
    ;

secondaryRoles : 'USE' 'SECONDARY' 'ROLES' (all='ALL' | 'NONE') ;

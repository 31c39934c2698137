// Statements that are neither queries nor changes to rows.
parser grammar Commands;

command
    : create | drop | undrop | truncate | purgeHistory | alter | alterWarehouse | commentOn
    | use | alterParameters | setVariables | unsetVariables | transaction
    | access | show | describe
    | put | get | stageFiles | copy | unload
    ;

// Options

option : (name '=' (scalar | '(' option+ ')' | '(' (scalar (',' scalar)*)? ')') | 'EXPIRES' 'AFTER' scalar) ','? ;

scalar : STRING | signedInteger | DECIMAL | pathKey ('.' pathKey)* ;

signedInteger : ('+' | '-')? INTEGER ;

settings : 'SET' option+ | 'UNSET' name (',' name)* ;

ifExists : 'IF' 'EXISTS' ;

ifNotExists : 'IF' 'NOT' 'EXISTS' ;

objectType : 'DATABASE' | 'SCHEMA' | 'TABLE' | 'VIEW' | 'FUNCTION' | 'SEQUENCE' | 'WAREHOUSE' | 'STAGE' | 'FILE' 'FORMAT' ;

argumentTypes : '(' (dataType (',' dataType)*)? ')' ;

// CREATE

create
    : 'CREATE' ('OR' replace='REPLACE')? ('LOCAL' | 'GLOBAL')?
        lifetime=('TEMP' | 'TEMPORARY' | 'VOLATILE' | 'TRANSIENT')?
        (createContainer | createTable | createView | createFunction | createSequence | createFileObject | createWarehouse)
    ;

newName : ifNotExists? objectName ;

createOption : option | 'COPY' 'GRANTS' | clusterBy ;

clusterBy : 'CLUSTER' 'BY' 'LINEAR'? '(' expression (',' expression)* ')' ;

cloneSource
    : 'CLONE' objectName timeTravel? ('FROM' failsafe='FAILSAFE')?
      (skip='IGNORE' 'TABLES' 'WITH' 'INSUFFICIENT' 'DATA' 'RETENTION')?
    ;

createContainer : ('DATABASE' | 'SCHEMA') newName cloneSource? createOption* ;

createTable
    : 'TABLE' newName createOption*
        ( tableElements createOption* ('AS' query)?
        | 'AS' query
        | 'USING' 'TEMPLATE' '(' template=query ')'
        | (cloneSource | 'LIKE' like=objectName) createOption*
        )
    ;

tableElements : '(' (columnDefinition | tableConstraint) (',' (columnDefinition | tableConstraint))* ')' ;

columnDefinitions : '(' (columnDefinition (',' columnDefinition)*)? ')' ;

columnDefinition : name dataType? columnOption* ;

columnOption
    : ('CONSTRAINT' name)? ( not='NOT'? nullable='NULL'
                           | (key='PRIMARY' 'KEY' | key='UNIQUE' | ('FOREIGN' 'KEY')? references) keyProperty*)
    | 'DEFAULT' expression
    | identity=('AUTOINCREMENT' | 'IDENTITY') ('(' signedInteger ',' signedInteger ')')? sequenceOption*
    | 'COMMENT' STRING
    ;

tableConstraint
    : ('CONSTRAINT' name)?
        (key='PRIMARY' 'KEY' nameList | key='UNIQUE' nameList | key='FOREIGN' 'KEY' nameList references) keyProperty*
    ;

references : 'REFERENCES' objectName nameList? ;

// Keys are recorded and not enforced, so none of these changes anything.
keyProperty
    : 'NOT' ('ENFORCED' | 'DEFERRABLE') | 'DEFERRABLE' | 'INITIALLY' ('DEFERRED' | 'IMMEDIATE')
    | 'ENABLE' | 'DISABLE' | 'NOVALIDATE' | 'RELY' | 'NORELY' | 'ON' ('UPDATE' | 'DELETE') 'NO' 'ACTION'
    ;

sequenceOption : key=('START' | 'INCREMENT') ('WITH' | 'BY')? '='? signedInteger | 'ORDER' | 'NOORDER' ;

createView : 'VIEW' newName columnDefinitions? createOption* 'AS' query ;

createFunction
    : 'FUNCTION' newName parameters=columnDefinitions (copyGrants='COPY' 'GRANTS')?
        'RETURNS' ('TABLE' results=columnDefinitions | dataType)
        ('NOT'? 'NULL' | 'LANGUAGE' 'SQL' | 'VOLATILE' | 'IMMUTABLE' | 'MEMOIZABLE' | 'CALLED' 'ON' 'NULL' 'INPUT' | option)*
        'AS' STRING
    ;

createSequence : 'SEQUENCE' newName 'WITH'? (sequenceOption | option)* ;

createWarehouse : 'WAREHOUSE' newName 'WITH'? option* ;

// DROP and ALTER

alterWarehouse
    : 'ALTER' 'WAREHOUSE' ifExists? objectName
        (suspend='SUSPEND' | 'RESUME' (ifSuspended='IF' 'SUSPENDED')? | abort='ABORT' 'ALL' 'QUERIES')
    ;

drop : 'DROP' objectType ifExists? objectName argumentTypes? ('CASCADE' | restrict='RESTRICT')? ;

undrop : 'UNDROP' type=('DATABASE' | 'SCHEMA' | 'TABLE') ('IDENTIFIER' '(' INTEGER ')' | objectName) ;

truncate : 'TRUNCATE' 'TABLE'? ifExists? objectName ;

purgeHistory : 'ALTER' 'TABLE' objectName 'PURGE' 'HISTORY' ;

alter
    : 'ALTER' objectType ifExists? target=objectName argumentTypes?
        ( 'RENAME' 'TO' renamed=objectName
        | 'SWAP' 'WITH' swapped=objectName
        | settings
        | 'RESTORE' timeTravel
        | compact='COMPACT'
        | clusterBy
        | clustering='DROP' 'CLUSTERING' 'KEY' | clustering=('SUSPEND' | 'RESUME') 'RECLUSTER' | clustering='RECLUSTER'
        | columnAction
        )
    ;

columnAction
    : 'ADD' tableConstraint                                                                     # addConstraint
    | 'ADD' 'COLUMN'? ifNotExists? (columnDefinitions | columnDefinition (',' 'COLUMN'? columnDefinition)*)  # addColumns
    | 'DROP' ('CONSTRAINT' name | key='PRIMARY' 'KEY' | (key='UNIQUE' | key='FOREIGN' 'KEY') nameList)  # dropConstraint
    | 'DROP' 'COLUMN'? ifExists? name (',' 'COLUMN'? name)*                                     # dropColumns
    | 'RENAME' (constraint='CONSTRAINT' | 'COLUMN') name 'TO' name                              # renamePart
    | ('ALTER' | 'MODIFY') (columnChanges | '(' columnChanges ')')                              # alterColumns
    ;

columnChanges : columnChange (',' columnChange)* ;

columnChange
    : 'COLUMN'? name
        ( (dropped='DROP' | 'SET')? notNull='NOT' 'NULL'
        | 'DROP' noDefault='DEFAULT'
        | 'SET' 'DEFAULT' expression
        | 'COMMENT' STRING
        | 'UNSET' 'COMMENT'
        | (('SET' 'DATA')? 'TYPE')? dataType
        )
    ;

commentOn : 'COMMENT' ifExists? 'ON' (objectType | 'COLUMN') objectName argumentTypes? 'IS' STRING ;

// Sessions

use : 'USE' type=('DATABASE' | 'SCHEMA' | 'ROLE' | 'WAREHOUSE')? objectName ;

alterParameters : 'ALTER' ('SESSION' | account='ACCOUNT') settings ;

setVariables : 'SET' (name | nameList) '=' expression ;

unsetVariables : 'UNSET' (name | nameList) ;

transaction
    : ('BEGIN' ('WORK' | 'TRANSACTION')? | 'START' 'TRANSACTION') ('NAME' name)?
    | ('COMMIT' | 'ROLLBACK') 'WORK'?
    ;

// SHOW and DESCRIBE

show
    : 'SHOW' terse='TERSE'? showSubject history='HISTORY'? ('LIKE' like=STRING)?
        (('IN' | 'FOR')
            (type=('ACCOUNT' | 'SESSION' | 'DATABASE' | 'SCHEMA' | 'TABLE' | 'VIEW') objectName? | objectName))?
        ('STARTS' 'WITH' prefix=STRING)? ('LIMIT' INTEGER ('FROM' after=STRING)?)?
    ;

showSubject
    : 'DATABASES' | 'SCHEMAS' | 'TABLES' | 'VIEWS' | 'OBJECTS' | 'COLUMNS' | 'SEQUENCES' | 'USER'? ('FUNCTIONS' | 'PROCEDURES')
    | ('PRIMARY' | 'UNIQUE' | 'IMPORTED' | 'EXPORTED') 'KEYS' | 'INDEXES' | 'PARAMETERS' | 'VARIABLES' | 'LOCKS' | 'TRANSACTIONS'
    | 'STAGES' | 'FILE' 'FORMATS' | 'WAREHOUSES' | 'NODES' | 'USERS' | 'ROLES'
    ;

describe : ('DESCRIBE' | 'DESC') objectType? objectName argumentTypes? ('TYPE' '=' 'COLUMNS')? ;

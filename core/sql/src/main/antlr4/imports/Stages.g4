// Stages, file formats, and the statements on staged files.
parser grammar Stages;

stage : STAGE | STRING ;

createFileObject : (type='STAGE' | type='FILE' 'FORMAT') newName option* ;

put : 'PUT' file=(FILE_URL | STRING) stage option* ;

get : 'GET' stage file=(FILE_URL | STRING) option* ;

stageFiles : ('LIST' | 'LS' | remove='REMOVE' | remove='RM') stage option* ;

copy : 'COPY' 'INTO' objectName nameList? ('FROM' (stage | '(' query ')'))? option* ;

unload
    : 'COPY' 'INTO' stage 'FROM' (objectName | '(' query ')')
        (option | 'PARTITION' 'BY' folder=expression | header='HEADER')*
    ;

// Statements that are neither queries nor changes to rows.
parser grammar Commands;

command : 'USE' objectName ;

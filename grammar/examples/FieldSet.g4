// The field sets of Apollo Federation's @key, @requires and @provides: a GraphQL selection set
// without its outer braces. `fieldSet` gives one as it stands in a directive, and `operation`
// gives it in braces, which is a GraphQL document.
grammar FieldSet;

fieldSet  : selection+ EOF ;
operation : selectionSet EOF ;

selectionSet   : '{' selection+ '}' ;
selection      : field | inlineFragment ;
field          : name arguments? selectionSet? ;
inlineFragment : '...' 'on' name selectionSet ;
arguments      : '(' argument+ ')' ;
argument       : name ':' value ;

value
    : INT
    | FLOAT
    | STRING
    | name
    | '[' value* ']'
    | '{' argument* '}'
    ;

// GraphQL reserves no word, so each keyword of this grammar is a name too.
name : NAME | 'on' | 'true' | 'false' | 'null' ;

NAME   : [_A-Za-z] [_0-9A-Za-z]* ;
INT    : '-'? ('0' | [1-9] [0-9]*) ;
FLOAT  : INT (FRACTION | EXPONENT | FRACTION EXPONENT) ;
STRING : '"' (~["\\\r\n] | '\\' ["\\/bfnrt] | '\\u' [0-9A-Ca-c] HEX HEX HEX)* '"' ;

// No rule uses it. It keeps `""` apart from a string that follows.
BLOCK_QUOTE : '"""' ;

fragment FRACTION : '.' [0-9]+ ;
fragment EXPONENT : [eE] [+-]? [0-9]+ ;
fragment HEX      : [0-9A-Fa-f] ;

IGNORED : [ \t\r\n,]+ -> skip ;
COMMENT : '#' ~[\r\n]* -> skip ;

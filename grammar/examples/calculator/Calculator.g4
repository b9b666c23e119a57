// The language of the calculator beside this file.
grammar Calculator;

calculation : expression EOF ;

expression
    : '-' expression                                   # Negation
    | left=expression ('*' | '/') right=expression     # Product
    | left=expression ('+' | '-') right=expression     # Sum
    | '(' expression ')'                               # Group
    | NUMBER                                           # Number
    ;

NUMBER : [0-9]+ ;
SPACE  : [ \t\r\n]+ -> skip ;

/* Text from outside, made fit to show. */
#pragma once

/* Turns bytes that are not UTF-8, and control characters other than newline, into '?'. */
char *text_mend(char *text);

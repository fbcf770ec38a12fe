-- A row is a lexeme, or a choice such as `<stop>`, whose frequency is 0.
SELECT name, frequency::INTEGER AS frequency FROM lexemes ORDER BY number;

"""The syntax of an outline: templates in lines and paragraphs, with choices and conditions."""

"""Marks as they are shown."""

from django import template

register = template.Library()


@register.filter
def points(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):.10g}".replace("-", "\N{MINUS SIGN}")


@register.filter
def in_words(reason: str) -> str:
    return reason.replace("_", " ")

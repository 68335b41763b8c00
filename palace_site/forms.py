from django.forms.renderers import DjangoTemplates


class Renderer(DjangoTemplates):
    """Draws a field as label, control, errors, help."""

    field_template_name = "forms/field.html"

"""Following Order's outcomes back to their causes."""

from adjudicator.order.presentation.explaining.explainer import OrderExplainer

EXPLAINER = OrderExplainer()

#version 450
// Black-Scholes prices of call options: elementary functions, and no loop.
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Spots { float spot[]; };
layout(binding = 1) buffer Prices { float price[]; }; // holds the years to expiry at first

// A logistic fit to the normal distribution.
float normal(float x) { return 1.0 / (1.0 + exp(-x * (1.5976 + 0.070566 * x * x))); }

void main() {
    const float rate = 0.03, volatility = 0.4;
    uint i = gl_GlobalInvocationID.x;
    float s = spot[i] + 0.5, years = price[i] + 0.25, spread = volatility * sqrt(years);
    float d = (log(s) + (rate + 0.5 * volatility * volatility) * years) / spread;
    price[i] = s * normal(d) - exp(-rate * years) * normal(d - spread);
}
